"""The names and sides that recruits join under."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable

from msgspec.structs import replace

from ...events import Entrant
from ...projections.parts.combatants import Combatants
from .. import limits
from ..errors import refusal
from ..language.scope import RosterEntry
from ..language.words.names import side_key

_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,5})")


def group_and_number(name: str) -> tuple[str, int]:
    numbered = _NUMBERED.fullmatch(name)
    return (numbered[1], int(numbered[2])) if numbered else (name, 0)


def assign_names(
    entries: Iterable[RosterEntry],
    combatants: Combatants,
    promised: Iterable[Entrant] = (),
    former: Iterable[Entrant] = (),
) -> list[Entrant]:
    """The combatants that these recruits join as: numbered where need be, and on sides as first spelled.

    In a correction, later lines must still mean the same people. So the names of the `promised`, whom they
    will bring in, are passed over; and the numbers of the `former`, whom this line had brought, come first.
    """
    register = _Register(combatants, promised, former)
    sides = {side_key(side): side for side in combatants.sides}
    entrants: list[Entrant] = []
    for entrant, count, *_ in entries:
        if len(combatants.side_of) + len(entrants) + count > limits.COMBATANTS:
            raise refusal("too-many-combatants", limit=limits.COMBATANTS)
        side = sides.setdefault(side_key(entrant.side), entrant.side)
        for copy in range(count):
            name, group, number = register.enter(entrant.name, alone=count == 1)
            at = None if copy else entrant.at  # the others are put beside the first
            entrants.append(replace(entrant, name=name, side=side, group=group, number=number, at=at))
    return entrants


class _Register:
    """Names are compared without case. No number is given twice."""

    def __init__(
        self, combatants: Combatants, promised: Iterable[Entrant], former: Iterable[Entrant]
    ) -> None:
        self._taken = {name.casefold() for name in (*combatants.side_of, *(its.name for its in promised))}
        others = (*combatants.names.values(), *combatants.disguises, *combatants.disguises.values())
        self._taken |= {name.casefold() for name in others}
        self._departed = {name.casefold() for name in combatants.group_of} - self._taken
        self._groups = {group.casefold(): group for group in combatants.numbers}
        self._highest = Counter(combatants.numbers)
        self._former: dict[str, deque[Entrant]] = defaultdict(deque)
        for entrant in former:
            self._former[entrant.group.casefold()].append(entrant)

    def enter(self, wanted: str, alone: bool) -> tuple[str, str, int]:
        """The name that is given, with its group and its number."""
        group, number = group_and_number(wanted)
        group = self._groups.setdefault(group.casefold(), group)
        was_numbered = wanted.casefold() in self._departed if number else self._highest[group] > 0
        if not alone or was_numbered or wanted.casefold() in self._taken:
            former = self._next_former(group, alone)
            number = former.number if former else self._next_number(group)
        name = f"{group} {number}" if number else group
        self._highest[group] = max(self._highest[group], number)
        self._taken.add(name.casefold())
        return name, group, number

    def _next_former(self, group: str, alone: bool) -> Entrant | None:
        """One of several must have a number."""
        waiting = self._former[group.casefold()]
        while waiting:
            former = waiting.popleft()
            if (alone or former.number) and former.name.casefold() not in self._taken:
                return former
        return None

    def _next_number(self, group: str) -> int:
        unnumbered = 1 if group.casefold() in self._taken else 0  # it counts as the first
        number = max(self._highest[group], unnumbered) + 1
        while f"{group} {number}".casefold() in self._taken:
            number += 1
        return number
