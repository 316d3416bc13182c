"""The engine's recorded faces, against the seeds that the log committed to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ...engine import Refused
from ...engine.dice import ALGORITHM, Draw, Sides, commitment_to, key_of, parse, seeded
from ...events import Event, FightOpened, Rolled, SeedCommitted, SeedRevealed
from ...events.text import Message
from ..texts import TEXT


class _Drawn(NamedTuple):
    step: int
    draw: Draw
    faces: Sequence[int]


class DiceLedger:
    """A seed may be revealed long after its dice, so they are noted as they go by and checked at the end."""

    def __init__(self, kept_seed: Callable[[str], bytes | None]) -> None:
        self._kept_seed = kept_seed
        self._commitment = ""
        self._foreign: set[str] = set()  # commitments under an algorithm that this version lacks
        self._revealed: dict[str, bytes] = {}
        self._drawn: dict[str, list[_Drawn]] = defaultdict(list)
        self._faults: list[tuple[int, Message]] = []
        self.checked = 0
        self.unchecked = 0

    def watch(self, event: Event) -> None:
        if isinstance(event, FightOpened | SeedCommitted):
            self._commitment = event.commitment
            if event.algorithm != ALGORITHM:
                self._foreign.add(event.commitment)
        elif isinstance(event, SeedRevealed):
            if seed := seed_in(event):
                self._revealed[event.commitment] = seed
            else:
                self._faults.append((event.step, TEXT("finding.false-seed")))

    def take(self, rolls: Iterable[Rolled], taken_back: Iterable[Rolled] = ()) -> None:
        """One line's rolls. Faces that a correction kept were noted when they were first rolled."""
        earlier = {key_of(roll): roll for roll in taken_back if roll.key}
        for roll in rolls:
            if (draw := draw_of(roll)) is None:
                if not _is_on_someones_word(roll):
                    self._faults.append((roll.step, TEXT("finding.senseless-roll")))
                continue
            if kept := earlier.get(key_of(roll)):
                draw = draw._replace(before=roll.faces[: max(draw.start, _faces_in_common(kept, roll))])
            if draw.start < len(draw.sizes) and self._commitment in self._revealed:
                self._faults.append((roll.step, TEXT("finding.public-seed")))
            self._drawn[self._commitment].append(_Drawn(roll.step, draw, roll.faces[draw.start :]))

    def faults(self) -> Iterator[tuple[int, Message]]:
        yield from self._faults
        for commitment, drawn in self._drawn.items():
            seed = self._revealed.get(commitment) or self._kept_seed(commitment)
            if seed is None or commitment_to(seed) != commitment or commitment in self._foreign:
                self.unchecked += len(drawn)
                continue
            self.checked += len(drawn)
            for step, draw, faces in drawn:
                true = list(seeded(seed)(draw))
                if true != list(faces):
                    yield step, TEXT("finding.false-faces", recorded=list(faces), true=true)


def seed_in(revealed: SeedRevealed) -> bytes | None:
    """None unless it is the one that was committed to."""
    with suppress(ValueError):
        seed = bytes.fromhex(revealed.seed)
        return seed if len(seed) == 32 and commitment_to(seed) == revealed.commitment else None
    return None


def sizes_of(roll: Rolled) -> tuple[Sides, ...] | None:
    """None if its dice are no dice."""
    try:
        return parse(roll.dice).sizes_for(roll.faces)
    except Refused:
        return None


def draw_of(roll: Rolled) -> Draw | None:
    """What the engine was asked for, if it rolled any of the faces."""
    if roll.key is None or sizes_of(roll) is None:
        return None
    return Draw(roll.roller, roll.purpose, roll.key, parse(roll.dice), roll.faces[: max(roll.typed, 0)])


def _is_on_someones_word(roll: Rolled) -> bool:
    return roll.origin == "called" or (roll.origin == "typed" and roll.typed == len(roll.faces))


def _faces_in_common(one: Rolled, other: Rolled) -> int:
    dice = [list(zip(roll.faces, sizes_of(roll) or (), strict=False)) for roll in (one, other)]
    same = [
        place < other.typed or (a == b and place >= one.typed)
        for place, (a, b) in enumerate(zip(*dice, strict=False))
    ]
    return same.index(False) if False in same else len(same)
