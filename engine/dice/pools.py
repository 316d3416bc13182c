"""A pool such as `4d6r1kh3`: dice of one size, and what its suffixes do to them, from left to right."""

import operator
from collections.abc import Callable, Sequence
from typing import Final, Literal, NamedTuple, TypeAlias

from .. import limits

FUDGE: Final = "F"
Sides: TypeAlias = int | Literal["F"]

KEEPS, DROPS, BOUNDS = ("kh", "kl"), ("dh", "dl"), ("min", "max")
REROLL, REROLL_ONCE, EXPLODE = "r", "ro", "!"
REPEATS = (REROLL, REROLL_ONCE, EXPLODE)

_SIGNS = {"": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def faces_of(sides: Sides) -> range:
    return range(-1, 2) if sides == FUDGE else range(1, sides + 1)


class Comparison(NamedTuple):
    sign: str  # nothing for equality
    number: int

    def holds(self, face: int) -> bool:
        return bool(_SIGNS[self.sign](face, self.number))

    @property
    def text(self) -> str:
        return f"{self.sign}{self.number}"


class Suffix(NamedTuple):
    kind: str
    number: int = 0  # how many are kept or dropped, or the bound
    when: tuple[Comparison, ...] = ()  # the faces that call for another die

    def repeats(self, face: int) -> bool:
        return any(comparison.holds(face) for comparison in self.when)


class Die(NamedTuple):
    sides: Sides
    handful: int  # the place of the first of the dice that are rolled together with it
    cause: Suffix | None = None  # of an extra die

    @property
    def last_faces(self) -> Sequence[int]:
        """The faces on which its cause calls for no further die."""
        faces, cause = faces_of(self.sides), self.cause
        if cause is None or cause.kind == REROLL_ONCE:
            return faces
        return [face for face in faces if not cause.repeats(face)]


ChooseFace: TypeAlias = Callable[[Die, int], int]
"""The face of a die, given its place in the roll."""


class OutOfFaces(Exception):
    pass


class Throw:
    """One roll as it goes. It reads `faces`, and then has more chosen or else raises OutOfFaces."""

    def __init__(self, faces: Sequence[int], choose: ChooseFace | None = None) -> None:
        self.faces = list(faces)
        self.dice: list[Die] = []
        self.spare = limits.EXTRA_DICE
        self._choose = choose

    def roll(self, sides: Sides, number: int, cause: Suffix | None = None) -> list[int]:
        if cause:
            number = min(number, self.spare)
            self.spare -= number
        start = len(self.dice)
        self.dice += [die := Die(sides, start, cause)] * number
        for place in range(len(self.faces), start + number):
            if self._choose is None:
                raise OutOfFaces
            self.faces.append(self._choose(die, place))
        return self.faces[start : start + number]


class Pool(NamedTuple):
    number: int
    sides: Sides
    suffixes: tuple[Suffix, ...] = ()
    success: Comparison | None = None  # with one, dice are counted and not added

    def has(self, *kinds: str) -> bool:
        return any(suffix.kind in kinds for suffix in self.suffixes)

    @property
    def explodes(self) -> bool:
        return self.has(EXPLODE)

    @property
    def is_sum(self) -> bool:
        """Whether each face adds to its value by itself."""
        return not self.has(*KEEPS, *DROPS, *REPEATS)

    def standing(self, throw: Throw) -> list[int]:
        """What its dice show once every suffix has had its say."""
        shown = throw.roll(self.sides, self.number)
        for suffix in self.suffixes:
            shown = self._repeated(shown, suffix, throw) if suffix.when else _adjusted(shown, suffix)
        return shown

    def value(self, throw: Throw) -> int:
        shown = self.standing(throw)
        return sum(map(self.success.holds, shown)) if self.success else sum(shown)

    def _repeated(self, shown: list[int], suffix: Suffix, throw: Throw) -> list[int]:
        settled: list[int] = []
        while again := [face for face in shown if suffix.repeats(face)]:
            extra = throw.roll(self.sides, len(again), suffix)
            if suffix.kind == EXPLODE:
                settled += shown
            else:  # past the limit, a die stays as it fell
                settled += [face for face in shown if not suffix.repeats(face)] + again[len(extra) :]
            shown = extra
            if suffix.kind == REROLL_ONCE:
                break
        return settled + shown

    @property
    def largest(self) -> int:
        """A bound on the size of its value."""
        number, face = self.number, faces_of(self.sides)[-1]
        for suffix in self.suffixes:
            if suffix.kind in KEEPS:
                number = suffix.number
            elif suffix.kind == EXPLODE:
                number += limits.EXTRA_DICE
            elif suffix.kind == "min":
                face = max(face, suffix.number)
        return number if self.success else number * face

    @property
    def text(self) -> str:
        text = f"{self.number}d{self.sides}"
        on_highest = Suffix(EXPLODE, when=(Comparison("", faces_of(self.sides)[-1]),))
        for suffix in self.suffixes:
            if suffix == on_highest and not self.success:  # `!>=7` would say when to explode
                text += EXPLODE
            elif suffix.when:
                text += "".join(suffix.kind + comparison.text for comparison in suffix.when)
            else:
                text += f"{suffix.kind}{suffix.number}"
        return text + (self.success.text if self.success else "")


def _adjusted(shown: list[int], suffix: Suffix) -> list[int]:
    if suffix.kind in BOUNDS:
        bound = max if suffix.kind == "min" else min
        return [bound(face, suffix.number) for face in shown]
    ranked = sorted(shown, reverse=suffix.kind.endswith("h"))
    return ranked[: suffix.number] if suffix.kind in KEEPS else ranked[suffix.number :]
