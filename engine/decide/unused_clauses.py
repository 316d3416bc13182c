"""Finding the closing clauses that a line's rule never looked at, without the rule having to say so."""

from collections.abc import Iterator

from attrs import evolve
from msgspec.structs import replace

from ...events import Action, AsaltoError, Asked, DistanceSet, Event
from ...events.codec import same_facts
from ...events.text import Phrase
from ..language.commands import Declare
from ..rules.scene import spell_cell
from .context import Decision, DecisionContext
from .declarations import declare

_NO_SUCH_WEAPON = "?"
_OUT_OF_ALL_RANGE = 10_000_000  # in centimetres


def unused_clauses(context: DecisionContext, command: Declare, decision: Decision) -> Iterator[Phrase]:
    """A clause had no use if the line comes out the same with an impossible value in it."""
    action, text = command.action, context.rules.text
    if not context.rules.verbs[action.verb].has_actor or isinstance(decision.steps[-1][-1], Asked):
        return
    probes: list[tuple[str, object, Action]] = []
    if action.weapon is not None:
        probes.append(("with", text.term(action.weapon, "weapon"), replace(action, weapon=_NO_SUCH_WEAPON)))
    if action.range is not None:
        probes.append(("range", context.rules.length(action.range), replace(action, range=_OUT_OF_ALL_RANGE)))
    if action.extra_damage:
        probes.append(("damage", f"+{action.extra_damage}", replace(action, extra_damage=None)))
    if action.power and action.cell:  # an emanation has no point
        probes.append(("at", spell_cell(action.cell), replace(action, cell=None)))
    for keyword, value, probe in probes:
        try:
            other = declare(context, evolve(command, action=probe))
        except AsaltoError:
            continue
        if same_facts(_consequences(other), _consequences(decision)):
            verb = text.term(action.verb, "verb")
            yield text("remark.unused-clause", verb=verb, keyword=text.term(keyword, "word"), value=value)


def unused_distance(context: DecisionContext, command: Declare, decision: Decision) -> Iterator[Phrase]:
    """An opening distance, as the fight starts without a map."""
    if command.action.verb == "start" and context.state.terrain.layout is None:
        is_rolled = any(isinstance(event, DistanceSet) for event in _consequences(decision))
        if is_rolled or context.state.setting.distance:
            yield context.rules.text("remark.unmapped-distance")


def _consequences(decision: Decision) -> list[Event]:
    return [event for step in decision.steps for event in step][1:]
