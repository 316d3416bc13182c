"""Where a declaration's faces come from: typed first, then kept from before a correction, then the engine."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from attrs import Factory, define
from msgspec.structs import replace

from ...events import Called, DieKey, Event, Rolled
from ...events.vocabulary.lines import Given
from ...projections.parts.dice import DiceKeys
from ..errors import refusal
from .keyed import Draw, FaceSource
from .notation import Notation, parse
from .pools import FUDGE, Sides, faces_of

BONUS = "bonus"
"""The purpose of a die that is added to another roll."""

HeldKey: TypeAlias = tuple[str | None, str, int | None, int]
AskForDice: TypeAlias = Callable[[str], Sequence[Given]]


class RollFaces(NamedTuple):
    faces: tuple[int, ...]
    typed: int = 0
    key: DieKey | None = None
    called: int | None = None


class RollRequest(NamedTuple):
    """One roll's need of faces. `ask` is set if its roller rolls real dice."""

    roller: str | None
    purpose: str
    notation: Notation
    ask: AskForDice | None
    totals: bool  # a bare number is a called total
    names: Collection[str] = ()  # what the roller answers to: its own name, its group's and its side's


KeptRolls: TypeAlias = Callable[[RollRequest, int | None], Rolled | None]
"""Hands out, each once, the earlier roll that a request in some round is to repeat."""


def fits(roll: Rolled, request: RollRequest) -> bool:
    """Whether it was for the same purpose, and starts with the same die."""
    return roll.purpose == request.purpose and parse(roll.dice).sizes[0] == request.notation.sizes[0]


def kept_in_order(rolls: Iterable[Rolled]) -> KeptRolls:
    """For playing one declaration again just as it went."""
    unused = list(rolls)

    def take(request: RollRequest, _: int | None) -> Rolled | None:
        fitting = (
            at for at, roll in enumerate(unused) if roll.roller == request.roller and fits(roll, request)
        )
        return None if (place := next(fitting, None)) is None else unused.pop(place)

    return take


def held_key(roller: str | None, purpose: str, key: DieKey) -> HeldKey:
    return key.roller or roller, purpose, key.round, key.index


def key_of(roll: Rolled) -> HeldKey | None:
    return held_key(roll.roller, roll.purpose, roll.key) if roll.key else None


def rolls_in(events: Iterable[Event]) -> list[Rolled]:
    return [event for event in events if isinstance(event, Rolled)]


def unmodified(roll: Rolled) -> int:
    """What the dice came to, or the total that was called for them."""
    return roll.total - sum(modifier.value for modifier in roll.modifiers)


def recorded_first(rolls: Iterable[Rolled], otherwise: FaceSource) -> FaceSource:
    """A source that repeats the engine faces of these rolls, whichever seed they came from."""
    known = {(roll.roller, roll.purpose, roll.key): roll for roll in rolls if roll.key}

    def faces(draw: Draw) -> Sequence[int]:
        roll = known.get((draw.roller, draw.purpose, draw.key))
        if roll is None or roll.typed > draw.start:
            return otherwise(draw)
        sizes = draw.notation.sizes_for((*draw.before, *roll.faces[draw.start :]))
        if len(roll.faces) != len(sizes):
            return otherwise(draw)
        return [_face_of(face, sides) for face, sides in zip(roll.faces, sizes, strict=True)][draw.start :]

    return faces


@define
class DiceSupply:
    source: FaceSource
    asks: bool = True  # False where nobody is there to roll: corrections, odds, simulations
    rerolls: int = 0
    kept: KeptRolls | None = None
    reserved: frozenset[HeldKey] = frozenset()  # keys of rolls that a correction has yet to play again
    given: deque[Given] = Factory(deque)

    def take(self, request: RollRequest, keys: DiceKeys) -> RollFaces:
        kept = self.kept(request, keys.round) if self.kept else None
        if kept and kept.origin != "engine" and self.given and self.given[0] is None:
            kept = None  # `_` in an amendment hands real dice over to the engine
        faces = self._typed(request, may_ask=self.asks and kept is None)
        if isinstance(faces, Called):
            return _called(faces, request)
        if kept and kept.origin == "called" and not faces:
            return RollFaces(kept.faces, called=unmodified(kept))
        typed = len(faces)
        key = None
        if kept and kept.origin != "called":
            faces = _carried_on(faces, kept, request.notation)
            typed = max(typed, min(kept.typed, len(faces)))  # a face typed then still counts as typed
            key = _handed_to(request.roller, kept)
        needed = len(request.notation.sizes_for(faces))
        if typed == needed:
            return RollFaces(tuple(faces), typed)
        key = key or self._free_key(request, keys)
        if len(faces) < needed:
            faces += self.source(Draw(request.roller, request.purpose, key, request.notation, tuple(faces)))
        return RollFaces(tuple(faces), typed, key)

    def _typed(self, request: RollRequest, may_ask: bool) -> list[int] | Called:
        """As many of the roll's faces as were typed, or its called total. It asks for real dice."""
        faces: list[int] = []
        if not (self.given or request.ask):
            return faces
        while missing := request.notation.sizes_for(faces)[len(faces) :]:
            while (place := self._next_for(request)) is None and request.ask and may_ask:
                dice = "+".join(f"1d{sides}" for sides in missing) if faces else request.notation.text
                self.given.extend(request.ask(dice))
            if place is None:
                break
            entry = self.given[place]
            del self.given[place]
            if (entry := entry[1] if isinstance(entry, tuple) else entry) is None:
                break
            if isinstance(entry, int) and request.totals:
                entry = Called(entry)
            if isinstance(entry, Called):
                if faces:
                    raise refusal("total-inside-roll", total=entry.total, missing=len(missing))
                return entry
            faces.append(_face_of(entry, missing[0]))
        return faces

    def _next_for(self, request: RollRequest) -> int | None:
        """The place of the first entry that names its roller, or else of the first that names nobody."""
        names = [entry[0] if isinstance(entry, tuple) else None for entry in self.given]
        return next((names.index(name) for name in (*request.names, None) if name in names), None)

    def _free_key(self, request: RollRequest, keys: DiceKeys) -> DieKey:
        series = request.roller, request.purpose
        index = keys.first_free(*series)
        while (*series, keys.round, index) in self.reserved:
            index = keys.first_free(*series, index + 1)
        return DieKey(keys.round, index, self.rerolls)


def _handed_to(roller: str | None, kept: Rolled) -> DieKey | None:
    """The key of a kept roll, which goes on naming the one from whom its faces follow."""
    if kept.key is None:
        return None
    first = kept.key.roller or kept.roller
    return replace(kept.key, roller=None if first == roller else first)


def _face_of(face: int, sides: Sides) -> int:
    if face not in faces_of(sides):
        if sides == FUDGE:
            raise refusal("no-such-fudge-face", face=face)
        raise refusal("no-such-face", face=face, sides=sides)
    return face


def _called(called: Called, request: RollRequest) -> RollFaces:
    natural = () if called.natural is None else (_face_of(called.natural, request.notation.sizes[0]),)
    return RollFaces(natural, called=called.total)


def _carried_on(typed: list[int], roll: Rolled, notation: Notation) -> list[int]:
    """The typed faces, and after them an earlier roll's, as far as its dice are of the sizes now needed."""
    faces, had = list(typed), parse(roll.dice).sizes_for(roll.faces)
    for place, (face, sides) in enumerate(zip(roll.faces, had, strict=False)):
        if notation.sizes_for(faces)[place : place + 1] != (sides,):
            break
        if place == len(faces):
            faces.append(face)
    return faces


def as_drawn(rolls: Iterable[Rolled]) -> list[Rolled]:
    """A bonus die is logged before the roll that it is added to, but its faces are given after that one's."""
    drawn: list[Rolled] = []
    bonuses: list[Rolled] = []
    for roll in rolls:
        if roll.purpose == BONUS:
            bonuses.append(roll)
            continue
        added = {abs(modifier.value) for modifier in roll.modifiers}
        is_for_it = all(each.roller == roll.roller and each.total in added for each in bonuses)
        drawn += [roll, *bonuses] if is_for_it else [*bonuses, roll]
        bonuses = []
    return drawn + bonuses


def given_for(rolls: Iterable[Rolled]) -> list[Given]:
    """What would have to follow `dice` to give these rolls again."""
    given: list[Given] = []
    for roll in as_drawn(rolls):
        if roll.origin == "called":
            given.append(Called(unmodified(roll), roll.faces[0] if roll.faces else None))
        else:
            given += [*roll.faces[: roll.typed], *([None] if roll.key else [])]
    return given


def spell_given(given: Given) -> str:
    if isinstance(given, tuple):
        return f"{given[0]} {spell_given(given[1])}"
    if isinstance(given, Called):
        return f"={given.total}" + (f"n{given.natural}" if given.natural else "")
    return "_" if given is None else str(given)
