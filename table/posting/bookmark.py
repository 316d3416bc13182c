"""How far a fight has been posted to one webhook, in a file beside the fight or in the user's folder."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import TypeVar

import msgspec

from ...events.chain import Step
from ...events.store.log import Log
from ...events.store.places import Place, own_folder
from ..files import write_whole
from ..texts import TEXT, CallError

Piece = TypeVar("Piece")


class Progress(msgspec.Struct, frozen=True, order=True):
    step: int = 0  # the last of the view's steps that is posted whole
    hash: str = ""  # that step's
    pieces: int = 0  # how many pieces of what follows are posted too
    language: str = ""  # in which those were counted

    def through(
        self, pieces: Sequence[Piece], last: Step, language: str = ""
    ) -> Iterator[tuple[Piece, "Progress"]]:
        """Those still to post of the pieces from here to the step `last`, each with the place it reaches."""
        posted = self.pieces if self.language == language else 0
        for count, piece in enumerate(pieces[posted:], posted + 1):
            within = Progress(self.step, self.hash, count, language)
            yield piece, within if count < len(pieces) else Progress.after(last)

    @classmethod
    def after(cls, step: Step) -> "Progress":
        return cls(step.number, step.hash)


class Bookmark:
    def __init__(self, fight: Place, fight_id: str, identities: Sequence[str], view: Log) -> None:
        """It is kept under a hash of the first identity, and takes over those kept under the others."""
        digests = (blake2b(f"{fight_id}{each}".encode(), digest_size=8).hexdigest() for each in identities)
        beside = fight.file or own_folder() / fight.name
        paths = [beside.with_name(f"{beside.name}.posted-{digest}") for digest in digests]
        self._path = paths[0]
        found = {path: _read(path, view) for path in paths if path.exists()}
        # Written at once, so that a folder that cannot be written to shows before anything is sent.
        self.move(max(found.values(), default=Progress()))
        for path in found.keys() - {self._path}:
            path.unlink()

    def move(self, progress: Progress) -> None:
        write_whole(self._path, [msgspec.json.encode(progress)])
        self.progress = progress


def _read(path: Path, view: Log) -> Progress:
    try:
        progress = msgspec.json.decode(path.read_bytes(), type=Progress)
    except (msgspec.DecodeError, UnicodeError):
        raise CallError(TEXT("post.bad-bookmark", path=path)) from None
    step = progress.step
    if step and not (0 < step <= view.length() and view.step(step).hash == progress.hash):
        raise CallError(TEXT("post.bad-bookmark", path=path))
    return progress
