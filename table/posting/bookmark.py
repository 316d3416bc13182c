"""How far a fight has been posted to one webhook, in a small file beside the fight."""

import os
from hashlib import blake2b
from pathlib import Path

import msgspec

from ...events.store.log import Log
from ..texts import TEXT, CallError


class Progress(msgspec.Struct, frozen=True):
    step: int = 0  # the last of the view's steps that is posted whole
    hash: str = ""  # that step's
    pieces: int = 0  # how many of the next line's are posted too
    language: str = ""  # in which those were counted


class Bookmark:
    def __init__(self, fight: Path, identity: bytes) -> None:
        """`identity` tells one fight and webhook from another. Only a hash of it is kept."""
        self._path = fight.with_name(f"{fight.name}.posted-{blake2b(identity, digest_size=8).hexdigest()}")

    def read(self, view: Log) -> Progress:
        try:
            progress = msgspec.json.decode(self._path.read_bytes(), type=Progress)
        except FileNotFoundError:
            return Progress()
        except (msgspec.DecodeError, UnicodeError):
            raise CallError(TEXT("post.bad-bookmark", path=self._path)) from None
        if progress.step and not (
            0 < progress.step <= view.length() and view.step(progress.step).hash == progress.hash
        ):
            raise CallError(TEXT("post.bad-bookmark", path=self._path))
        return progress

    def write(self, progress: Progress) -> None:
        """A crash leaves the old place or the new one."""
        draft = self._path.with_name(f"{self._path.name}.{os.getpid()}.part")
        try:
            with draft.open("wb") as file:
                file.write(msgspec.json.encode(progress))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path)
        finally:
            draft.unlink(missing_ok=True)
