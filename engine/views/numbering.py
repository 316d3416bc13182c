"""From the game master's step numbers to the view's own."""

from collections.abc import Container
from typing import TypeVar

from msgspec.structs import replace

from ...events import Answered, Asked, Damaged, Declared, Edge, EffectApplied, Event, Modifier, Rolled
from .ledger import Showing
from .paged import PagedList
from .redactor import Draft

Factor = TypeVar("Factor", Modifier, Edge)


class Numbering:
    """Which of the view's declarations shows each of the game master's."""

    def __init__(self, showings: PagedList[Showing]) -> None:
        self._showings = showings

    def __getitem__(self, declaration: int | None) -> int | None:
        return self._showing(declaration or 0).step

    def __setitem__(self, declaration: int, shown_as: int) -> None:
        while len(self._showings) <= declaration:
            self._showings.append(Showing())
        self._showings[declaration] = Showing(shown_as or None, self._showings[declaration].opens)

    def opened_by(self, declaration: int) -> int | None:
        showing = self._showing(declaration)
        return showing.step if showing.opens else None

    def _showing(self, declaration: int) -> Showing:
        return self._showings[declaration] if 0 < declaration < len(self._showings) else Showing()

    def place(
        self, draft: Draft, parent: int, declaration: int, replaceable: Container[int | None] = ()
    ) -> list[Event]:
        """A draft's events, as they stand after `parent` and as part of `declaration`."""
        for cause in draft.causes:
            self[cause] = declaration
        first, *rest = draft.events
        if isinstance(first, Answered):
            first = replace(first, parent=parent, declaration=declaration)
        elif isinstance(first, Declared):
            self._showings[draft.causes[0]] = Showing(declaration, opens=True)
            replaces = self[first.replaces]
            first = replace(first, parent=parent, replaces=replaces if replaces in replaceable else None)
        return [first, *map(self._renumbered, rest)]

    def _renumbered(self, event: Event) -> Event:
        match event:
            case EffectApplied(effect=effect):
                return replace(event, effect=replace(effect, step=self[effect.step]))
            case Rolled():
                event = replace(event, against_parts=self._factors(event.against_parts))
            case Damaged():
                return replace(event, changes=self._factors(event.changes))
        if isinstance(event, Rolled | Asked):
            return replace(event, modifiers=self._factors(event.modifiers), edges=self._factors(event.edges))
        return event

    def _factors(self, factors: tuple[Factor, ...]) -> tuple[Factor, ...]:
        return tuple(
            [replace(factor, step=self[factor.step]) if factor.step else factor for factor in factors]
        )
