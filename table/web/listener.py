"""One open stream of events. It has no queue, only its place in the log, and goes at its own pace."""

import asyncio
from collections.abc import AsyncIterator

from ...events import AsaltoError
from ...events.errors import RETRY_SECONDS, will_pass
from .access import Visitor
from .batches import MOST_STEPS, Batch, read_batch
from .fights import HostedFight
from .open_fight import OpenFight

HEARTBEAT_SECONDS = 4  # a page that misses two takes its connection for lost
_HEARTBEAT = b":\n\n"


class Listener:
    def __init__(self, fight: HostedFight, visitor: Visitor, after_step: int, after_seq: int) -> None:
        self.fight, self.visitor = fight, visitor
        self._step, self._seq = after_step, after_seq  # the last that it has been sent
        self._latest = Batch(0, 0, [])
        self._stirred = asyncio.Event()
        self._has_ended = False

    def offer(self, latest: Batch) -> None:
        """The view's newest steps, which all its listeners share. Nothing later than them is sent."""
        self._latest = latest
        if self._step < latest.last:
            self._stirred.set()

    def end(self) -> None:
        self._has_ended = True
        self._stirred.set()

    async def stream(self) -> AsyncIterator[bytes]:
        yield b": asalto\n\n"
        while not self._has_ended:
            if self._step < self._latest.last:
                yield await self._next_events()
            elif not await self._is_stirred():
                yield _HEARTBEAT

    async def _next_events(self) -> bytes:
        try:
            is_behind = self._step < self._latest.after
            batch = await self.fight.run(self._catch_up) if is_behind else self._latest
        except AsaltoError as error:
            if will_pass(error):
                await asyncio.sleep(RETRY_SECONDS)
            else:
                self.end()
            return _HEARTBEAT
        text = batch.text_after(self._seq)
        self._step, self._seq = batch.last, max([self._seq, *(seq for seq, _ in batch.messages[-1:])])
        return text

    def _catch_up(self, fight: OpenFight) -> Batch:
        last = min(self._step + MOST_STEPS, self._latest.last)
        return read_batch(fight.view(self.visitor.view).log, self._step, last)

    async def _is_stirred(self) -> bool:
        self._stirred.clear()
        try:
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await self._stirred.wait()
        except TimeoutError:
            return False
        return True
