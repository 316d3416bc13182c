"""The lines that a correction plays again, grouped by the turn in which they were said."""

from collections import deque
from collections.abc import Iterator, Sequence

from attrs import Factory, define

from ...events import Action
from ..rules.ruleset import Ruleset
from .replayable import Replayable, passes_time


@define(eq=False)
class Turn:
    """A delayed turn is two of these. Where sides take turns, it is a whole side's."""

    round: int | None
    whose: str | None
    lines: deque[Replayable] = Factory(deque)

    def goes_on_with(self, line: Replayable, rules: Ruleset) -> bool:
        """A delay ends a part even if the next followed at once, since others may now come between."""
        last = self.lines[-1].action
        is_delayed = last.actor == self.whose and last.verb != "next" and passes_time(rules, last)
        return (self.round, self.whose) == (line.declared.round, line.turn) and not is_delayed

    def actors(self) -> list[str]:
        return [line.action.actor for line in self.lines if line.needs_turn and line.action.actor]

    def speakers(self) -> set[str | None]:
        """Those who still need it to come."""
        return {self.whose, *self.actors()} if self.lines else set()


def group_by_turn(lines: Sequence[Replayable], rules: Ruleset) -> tuple[list[Turn], list[Replayable]]:
    """The turns, and what is played after them all.

    That is `end`; and what the game master said while waiting for someone who has done nothing yet, since
    that turn has not begun.
    """
    ending = list(lines[-1:]) if lines and lines[-1].action.verb == "end" else []
    turns: list[Turn] = []
    for line in lines[: len(lines) - len(ending)]:
        if not turns or not turns[-1].goes_on_with(line, rules):
            turns.append(Turn(line.declared.round, line.turn))
        turns[-1].lines.append(line)
    if turns and not any(line.needs_turn or passes_time(rules, line.action) for line in turns[-1].lines):
        return turns[:-1], [*turns[-1].lines, *ending]
    return turns, ending


def names_in(action: Action) -> Iterator[str]:
    yield from filter(None, (action.actor, *action.targets, action.expiry and action.expiry.of))
    if action.inner:
        yield from names_in(action.inner)
