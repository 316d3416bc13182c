"""Server-sent events. One task watches the fight; each reader follows at its own pace, with no queue."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.concurrency import run_in_threadpool

from ...events import AsaltoError
from ...events.errors import RETRY_SECONDS
from ...events.store.places import Place
from .. import diagnostics
from ..watching import changes_to
from .viewpoint import Viewpoint

_HEARTBEAT_SECONDS = 15


class Feed:
    def __init__(self, viewpoint: Viewpoint) -> None:
        self._viewpoint = viewpoint
        self._newest = 0
        self._grown = asyncio.Event()  # replaced each time that it is set
        self._closed = False

    async def watch(self, fight: Place) -> None:
        """Until it is cancelled."""
        with changes_to(fight) as changed:
            while await changed.wait():
                changed.clear()
                try:
                    newest = await run_in_threadpool(self._viewpoint.refresh)
                except Exception as error:  # such as a lock held too long; the next look may do better
                    diagnostics.note("unreadable", exc_info=error)
                    if isinstance(error, AsaltoError) and error.code == "moved":
                        self.close()
                        return
                    await asyncio.sleep(RETRY_SECONDS)
                    changed.set()
                else:
                    if newest > self._newest:
                        self._newest = newest
                        self._wake()

    def close(self) -> None:
        """Ends every stream, which the server would otherwise wait for."""
        self._closed = True
        self._wake()

    async def stream(self, after_seq: int) -> AsyncIterator[bytes]:
        """If the file cannot be read the stream ends, and its reader resumes from its last id."""
        with suppress(AsaltoError):
            sent = await run_in_threadpool(self._viewpoint.steps_until, after_seq)
            yield b": asalto\n\n"
            while not self._closed:
                if sent < self._newest:
                    batch, sent = await run_in_threadpool(
                        self._viewpoint.messages, sent, self._newest, after_seq
                    )
                    yield batch
                    continue
                try:
                    async with asyncio.timeout(_HEARTBEAT_SECONDS):
                        await self._grown.wait()
                except TimeoutError:
                    yield b":\n\n"

    def _wake(self) -> None:
        grown, self._grown = self._grown, asyncio.Event()
        grown.set()
