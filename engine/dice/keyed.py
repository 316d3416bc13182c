"""The engine's dice. A face is a keyed hash of what the roll is, so asking again gives the same face."""

import os
from collections.abc import Callable, Sequence
from hashlib import blake2b
from itertools import count
from typing import NamedTuple, TypeAlias

from ...events import DieKey
from ...events.codec import encode

ALGORITHM = "blake2b-64-rejection"
TIE_BREAK = "tie-break"
_RANGE = 2**64


class Draw(NamedTuple):
    """The faces that a roll needs from the engine: those of `sizes` from place `start` on."""

    roller: str | None
    purpose: str
    key: DieKey
    sizes: tuple[int, ...]
    start: int


FaceSource: TypeAlias = Callable[[Draw], Sequence[int]]


def make_seed(text: str | None) -> bytes:
    if text is None:
        return os.urandom(32)
    return blake2b(text.encode(errors="surrogatepass"), digest_size=32, person=b"asalto seed").digest()


def commitment_to(seed: bytes) -> str:
    return blake2b(seed, digest_size=32, person=b"asalto commit").hexdigest()


def seeded(seed: bytes) -> FaceSource:
    def faces(draw: Draw) -> list[int]:
        return [_face(seed, draw, place) for place in range(draw.start, len(draw.sizes))]

    return faces


def average(draw: Draw) -> list[int]:
    """Middle faces, by turns just under and just over, for looking ahead without showing real dice."""
    if draw.purpose == TIE_BREAK:  # on middle faces, those who are tied would stay so
        return list(seeded(b"")(draw))
    return [(draw.sizes[place] + 1 + place % 2) // 2 for place in range(draw.start, len(draw.sizes))]


def _face(seed: bytes, draw: Draw, place: int) -> int:
    sides, key = draw.sizes[place], draw.key
    name = [key.round, key.roller or draw.roller, draw.purpose, sides, place, key.rerolls, key.index]
    digests = (blake2b(encode([*name, attempt]), key=seed, digest_size=8).digest() for attempt in count())
    # Numbers from the last, incomplete run of `sides` would favour the low faces.
    return next(n for n in map(int.from_bytes, digests) if n < _RANGE - _RANGE % sides) % sides + 1
