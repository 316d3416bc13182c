"""A file that a game master drops on a fight's page."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from attrs import frozen
from starlette.concurrency import run_in_threadpool

from ...events import AsaltoError
from ...events.store.names import SUFFIX, is_name
from . import bodies
from .access import Access
from .calls import Call
from .denials import Denied

Result = TypeVar("Result")


@frozen
class Upload:
    call: Call
    path: Path

    async def read(self, reader: Callable[[Path], Result]) -> Result:
        """Off the event loop, and keeping no line of the fight waiting. Raises Denied."""
        try:
            async with self.call.host.reading_upload:
                return await run_in_threadpool(reader, self.path)
        except AsaltoError as error:
            raise Denied(422, "bad-file", cause=self.as_sent(error.say(self.call.language))) from None

    def as_sent(self, words: str) -> str:
        """With the file called as its sender calls it."""
        return words.replace(f"{self.path.parent}{os.sep}", "")


async def receive(call: Call, most: int) -> Upload:
    """It keeps the name in `?name=`, by which readers tell its kind, if that is safe. Raises Denied."""
    name, limits = call.request.query_params.get("name", ""), call.host.limits
    path = call.scratch_file(name if is_name(name.removesuffix(SUFFIX)) else "upload")
    await bodies.save(call.request, path, min(most, limits.upload_bytes), limits.body_pause_seconds)
    await call.host.admit(call.visitor.key, call.fight, Access.MASTER)  # the key may have changed meanwhile
    return Upload(call, path)
