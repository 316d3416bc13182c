"""The engine's recorded faces, against the seeds that the log committed to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ...engine import Refused
from ...engine.dice import ALGORITHM, Draw, FaceSource, commitment_to, recorded_first, rolls_in, seeded
from ...events import Event, FightOpened, SeedCommitted, SeedRevealed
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
            try:
                seed = bytes.fromhex(event.seed)
            except ValueError:
                seed = b""
            if len(seed) == 32 and commitment_to(seed) == event.commitment:
                self._revealed[event.commitment] = seed
            else:
                self._faults.append((event.step, TEXT("finding.false-seed")))

    def source(self, events: Iterable[Event]) -> FaceSource:
        """Gives the rules the faces that a line recorded, and notes each to be checked."""
        rolls = rolls_in(events)
        steps = {(roll.roller, roll.purpose, roll.key): roll.step for roll in rolls}
        recorded = recorded_first(rolls, _unrecorded)

        def faces(draw: Draw) -> Sequence[int]:
            drawn = _Drawn(steps.get((draw.roller, draw.purpose, draw.key), 0), draw, recorded(draw))
            if self._commitment in self._revealed:
                self._faults.append((drawn.step, TEXT("finding.public-seed")))
            self._drawn[self._commitment].append(drawn)
            return drawn.faces

        return faces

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


def _unrecorded(draw: Draw) -> Sequence[int]:
    """In a correction this drops the declaration, as its lost dice must have done when it was made."""
    raise Refused(TEXT("finding.unrecorded-roll"))
