"""From the game master's step numbers to the view's own."""

from array import array
from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from ...events import Answered, Asked, Damaged, Declared, Edge, EffectApplied, Event, Modifier, Rolled
from .redactor import Draft

Factor = TypeVar("Factor", Modifier, Edge)


class Numbering:
    """Which of the view's declarations shows each of the game master's."""

    def __init__(self) -> None:
        self._shown_as = array("q")
        self._opens = bytearray()  # whether it opens that step, or was only added to it

    def __getitem__(self, declaration: int | None) -> int | None:
        return (
            (self._shown_as[declaration] or None)
            if declaration and declaration < len(self._shown_as)
            else None
        )

    def __setitem__(self, declaration: int, shown_as: int) -> None:
        gap = [0] * (declaration + 1 - len(self._shown_as))
        self._shown_as.extend(gap)
        self._opens.extend(gap)
        self._shown_as[declaration] = shown_as

    def opened_by(self, declaration: int) -> int | None:
        return self[declaration] if self[declaration] and self._opens[declaration] else None

    def place(
        self, draft: Draft, parent: int, declaration: int, replaceable: Sequence[int] = ()
    ) -> list[Event]:
        """A draft's events, as they stand after `parent` and as part of `declaration`."""
        for cause in draft.causes:
            self[cause] = declaration
        first, *rest = draft.events
        if isinstance(first, Answered):
            first = replace(first, parent=parent, declaration=declaration)
        elif isinstance(first, Declared):
            self._opens[draft.causes[0]] = True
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
