"""The audit that players can run on what they hold. It sees no secret, so its report can hold none."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...engine import registry
from ...engine.dice import ALGORITHM, faces_of, keyed_face, parse, unmodified
from ...engine.rules import Ruleset
from ...events import (
    FightEnded,
    FightOpened,
    KeysShown,
    Rolled,
    RollKey,
    RoundEnded,
    SeedCommitted,
    SeedRevealed,
)
from ..texts import TEXT
from .auditor import Auditor, Flaw
from .dice import draw_of, seed_in, sizes_of
from .redecide import Steps


class PlayersAuditor(Auditor):
    view = "players"

    def __init__(self) -> None:
        super().__init__()
        self._commitments: list[str] = []
        self._seeds: dict[str, bytes] = {}
        # The engine's rolls that have no key yet, each with the commitments that its faces may come from.
        self._unkeyed: dict[int, tuple[Rolled, list[str]]] = {}
        self._doubtful = 0
        self._fights_seals: set[str] = set()

    def open(self, opened: FightOpened) -> Ruleset:
        self._commit(opened)
        self.unchecked.append(TEXT("unchecked.players-view"))
        return registry.load_for_reading(opened.rules, opened.unit)

    def check_line(self, asides: Steps, played: Steps) -> None:
        for event in sorted(
            (event for step in (*asides, *played) for event in step), key=lambda each: each.seq
        ):
            match event:
                case SeedCommitted():
                    self._commit(event)
                case SeedRevealed():
                    self._reveal(event)
                case Rolled():
                    self._take_roll(event)
                case RoundEnded(seal=str(seal)) | FightEnded(seal=str(seal)):
                    self._fights_seals.add(seal.replace("-", ""))
                case KeysShown():
                    for shown in event.keys:
                        self._check_faces(shown)

    def reach_of(self, seals: Sequence[str]) -> dict[str, int]:
        """The game master's seal stands in the copy, and so is no alarm, but it binds none of the copy."""
        if foreign := self._fights_seals.intersection(seals):
            self.unchecked.append(TEXT("unchecked.fights-seal"))
        return dict.fromkeys(foreign, 0) | super().reach_of(seals)

    def finish(self) -> None:
        self.note("no-key" if self._seeds else "secret-seed", len(self._unkeyed) + self._doubtful)
        if self.rolls_checked:
            self.unchecked.append(TEXT("unchecked.keys"))

    def _commit(self, event: FightOpened | SeedCommitted) -> None:
        self._commitments.append(event.commitment if event.algorithm == ALGORITHM else "")

    def _reveal(self, event: SeedRevealed) -> None:
        if seed := seed_in(event):
            self._seeds[event.commitment] = seed
        else:
            self.faults.append(Flaw(event.step, "dice", TEXT("finding.false-seed")))

    def _take_roll(self, roll: Rolled) -> None:
        if not _adds_up(roll):
            self.faults.append(
                Flaw(roll.step, "dice", TEXT("finding.false-sum", dice=roll.dice, total=roll.total))
            )
        elif roll.origin != "called" and roll.typed < len(roll.faces):
            # Faces may be older than the seed in force: kept by a correction, or held back for a secret turn.
            self._unkeyed[roll.seq] = roll, list(self._commitments)

    def _check_faces(self, shown: RollKey) -> None:
        if shown.seq not in self._unkeyed:
            return
        roll, commitments = self._unkeyed.pop(shown.seq)
        draw = draw_of(replace(roll, key=shown.key))
        assert draw
        faces = roll.faces[draw.start :]
        # Place by place, since which extra dice there were hangs on faces that may come from several seeds.
        dice = list(enumerate(draw.notation.sizes_for(roll.faces)))[draw.start :]
        seeds = [self._seeds[each] for each in commitments if each in self._seeds]
        possible = [[keyed_face(seed, draw, sides, place) for place, sides in dice] for seed in seeds]
        if possible and all(face in true for face, *true in zip(faces, *possible, strict=True)):
            self.rolls_checked += 1
        elif len(possible) < len(commitments):
            self._doubtful += 1
        else:
            message = TEXT("finding.false-faces", recorded=list(faces), true=list(possible[-1]))
            self.faults.append(Flaw(roll.step, "dice", message))


def _adds_up(roll: Rolled) -> bool:
    if roll.against_parts and roll.against != sum(part.value for part in roll.against_parts):
        return False
    if roll.origin == "called":
        return True
    sizes = sizes_of(roll)
    if sizes is None or len(sizes) != len(roll.faces) or roll.typed < 0:
        return False
    are_faces = all(face in faces_of(sides) for face, sides in zip(roll.faces, sizes, strict=True))
    return are_faces and parse(roll.dice).total(roll.faces) == unmodified(roll)
