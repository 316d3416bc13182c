"""Whether more words would make a difference to a line that can be played as it is."""

from ....engine import Refused
from ....engine.rules import Play
from ....events import Rolled
from .obstacles import joined
from .rehearsal import Rehearsal


def makes_a_difference(rehearsal: Rehearsal, line: str, words: str, closing: str) -> bool:
    """Words that only lead up to a choice are tried with its first option. In doubt, they do."""
    longer = joined(line, words)
    try:
        if not rehearsal.read(longer):
            options = (option for need in rehearsal.needs(longer) for option in need.options)
            longer = joined(longer, next(options, "1"))
        plain, other = (_outcome(rehearsal, each, closing) for each in (line, longer))
    except Refused:
        return True
    return plain is None or plain != other


def _outcome(rehearsal: Rehearsal, line: str, closing: str) -> object:
    command = rehearsal.read(line, closing)
    play = rehearsal.play(command) if command else None
    return _what_counts(play, command.action.actor) if command and play else None


def _what_counts(play: Play, actor: str | None) -> object:
    """Of what is done to others, a mere mark on the doer is no part."""
    state, is_for_others = play.state, bool(play.touched - {actor})
    effects = [
        (each.kind, each.bearer, each.value, each.details, each.expiry, each.parent is None)
        for each in state.conditions.all()
        if not (is_for_others and each.bearer == actor)
    ]
    rolls = [(each.dice, each.total, each.against) for each in play.events if isinstance(each, Rolled)]
    return effects, rolls, state.health, state.positions, state.counters, state.budgets, state.gear.holding
