"""What stands above and before the cursor: the round, who is up, reminders, and the question that waits."""

from collections.abc import Sequence

from rich.cells import cell_len

from ...engine.rules import NO_TURN, Scene
from ...events import Disputed
from ...events.text import Phrase
from ...projections.fold import FightState
from ...replays.narration.phrases import Wording
from ...replays.narration.standing import headline, in_order, memories
from ..screens.spans import Line, Span, clipped, hanging, one_line
from ..texts import TEXT

_MOST_REMINDERS = 4
_LONGEST_CARET = 24


def status_lines(
    state: FightState, words: Wording, language: str, width: int, disputes: Sequence[Disputed]
) -> list[Line]:
    """These are wiped once the line is sent."""
    standing = " " + clipped(one_line(headline(state, words).say(language)), width - 2)
    following = _following(state, words)
    aside = one_line(TEXT("prompt.then", name=following).say(language)) + " " if following else ""
    aside = aside if cell_len(standing + aside) + 2 <= width else ""
    lines = [[Span(standing + " " * (width - cell_len(standing + aside)) + aside, "bar")]]
    remembered = [*map(words.dispute, disputes), *memories(state, words)]
    if len(remembered) > _MOST_REMINDERS:
        hidden = len(remembered) - _MOST_REMINDERS + 1
        remembered[-hidden:] = [TEXT("prompt.more-reminders", count=hidden)]
    for memory in remembered:
        lines += hanging(Span(" ! ", "reminder"), memory.say(language), "reminder", width)
    return lines


def input_lines(state: FightState, words: Wording, language: str, width: int) -> list[Line]:
    """These stay on the screen with what was typed. The last says whose line it is."""
    asked = state.pending.question
    name = state.combatants.name_of((asked.to if asked else state.initiative.active) or "")
    caret = [Span(f"{clipped(one_line(name), _LONGEST_CARET)}> ", "caret")]
    if not asked:
        return [caret]
    return [*hanging(Span("? ", "question"), words.question(asked).say(language), "question", width), caret]


def hint(state: FightState) -> Phrase | None:
    """What a newcomer could type, while it is not plain."""
    if asked := state.pending.question:
        return None if asked.options else TEXT("prompt.hint-dice")
    if state.initiative.round is not None:
        return None
    if len(state.combatants.sides) > 1:
        return TEXT("prompt.hint-start")
    return TEXT("prompt.hint-foes" if state.combatants.sides else "prompt.hint-add")


def _following(state: FightState, words: Wording) -> str | None:
    """Who should get ready: the next in the order that still has its turn this round."""
    now, scene, order = state.initiative, Scene(state, words.rules), in_order(state)
    if now.active not in order or not now.counts:
        return None
    later = order[order.index(now.active) + 1 :]
    waiting = (name for name in later if name in now.order and name not in now.done)
    return next((state.combatants.name_of(name) for name in waiting if not scene.has(name, NO_TURN)), None)
