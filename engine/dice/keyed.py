"""The engine's dice. A face is a keyed hash of what the roll is, so asking again gives the same face."""

import os
from collections.abc import Callable, Sequence
from hashlib import blake2b
from typing import NamedTuple, TypeAlias

from ...events import DieKey
from ...events.codec import encode
from .notation import Notation
from .pools import ChooseFace, Die, Sides, faces_of

ALGORITHM = "blake2b-64-rejection"
TIE_BREAK = "tie-break"
_RANGE = 2**64


class Draw(NamedTuple):
    """The faces that a roll needs from the engine: all that come after those `before`."""

    roller: str | None
    purpose: str
    key: DieKey
    notation: Notation
    before: tuple[int, ...]

    @property
    def start(self) -> int:
        return len(self.before)

    @property
    def sizes(self) -> tuple[Sides, ...]:
        """All the roll's dice, as far as they are known yet."""
        return self.notation.sizes_for(self.before)

    def faces(self, choose: ChooseFace) -> list[int]:
        return self.notation.faces_after(self.before, choose)


FaceSource: TypeAlias = Callable[[Draw], Sequence[int]]


def make_seed(text: str | None) -> bytes:
    if text is None:
        return os.urandom(32)
    return blake2b(text.encode(errors="surrogatepass"), digest_size=32, person=b"asalto seed").digest()


def commitment_to(seed: bytes) -> str:
    return blake2b(seed, digest_size=32, person=b"asalto commit").hexdigest()


def seeded(seed: bytes) -> FaceSource:
    def faces(draw: Draw) -> list[int]:
        return draw.faces(lambda die, place: keyed_face(seed, draw, die.sides, place))

    return faces


def average(draw: Draw) -> list[int]:
    """Middle faces, by turns just under and just over, for looking ahead without showing real dice."""
    if draw.purpose == TIE_BREAK:  # on middle faces, those who are tied would stay so
        return list(seeded(b"")(draw))
    return draw.faces(_middle_face)


def _middle_face(die: Die, place: int) -> int:
    faces = die.last_faces
    return faces[(len(faces) - 1 + place % 2) // 2]


def keyed_face(seed: bytes, draw: Draw, sides: Sides, place: int) -> int:
    key, faces = draw.key, faces_of(sides)
    name = [key.round, key.roller or draw.roller, draw.purpose, sides, place, key.rerolls, key.index]
    # Numbers from the last, incomplete run of faces would favour the low ones.
    fair = _RANGE - _RANGE % len(faces)
    attempt = 0
    while (number := _hashed(seed, [*name, attempt])) >= fair:
        attempt += 1
    return faces[number % len(faces)]


def _hashed(seed: bytes, name: object) -> int:
    return int.from_bytes(blake2b(encode(name), key=seed, digest_size=8).digest())
