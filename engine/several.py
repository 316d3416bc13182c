"""A sentence that stands for several lines: each is a step of its own, and a refusal takes back them all."""

from collections.abc import Callable, Sequence

from ..events.text import Phrase
from ..projections.fold import FightState
from ..projections.timeline import Timeline
from .decide.context import Decision
from .errors import TEXT, refusal
from .language.commands import Declare, Several, is_up
from .language.writing import WrittenLine
from .outcome import Recorded
from .requests import Request
from .rules.ruleset import Ruleset


def play_several(
    command: Several,
    request: Request,
    play: Callable[[Declare, Request], Recorded],
    timeline: Timeline,
    rules: Ruleset,
) -> Recorded:
    """Inside one `Timeline.writing`. A question stops it, since nobody knows yet what comes of the answer."""
    round_before, played = timeline.state.initiative.round, []
    for part in command.parts:
        played.append(play(part, request))
        request = request.next_part()
        if played[-1].question:
            break
    if command.awaited is not None and not played[-1].question:
        _require_reached(command.awaited, timeline.state, round_before)
    decisions = [each.decision for each in played if each.decision]
    remarks = [remark for each in decisions for remark in each.all_remarks()]
    remarks += _how_it_was_played(command.parts[: len(played)], command.parts[len(played) :], rules)
    decision = Decision([step for each in decisions for step in each.steps], remarks=remarks)
    return Recorded([step for each in played for step in each.steps], played[-1].question, decision)


def _require_reached(names: tuple[str, ...], state: FightState, round_before: int | None) -> None:
    if not names and state.initiative.round == round_before:
        raise refusal("round-goes-on")
    if names and not is_up(names, state):
        raise refusal("not-next", names=names)


def _how_it_was_played(played: Sequence[Declare], left: Sequence[Declare], rules: Ruleset) -> list[Phrase]:
    remarks: list[Phrase] = []
    if played[1:]:
        remarks.append(
            TEXT("remark.several", count=len(played), lines=[WrittenLine(p, rules) for p in played])
        )
    if left:
        remarks.append(TEXT("remark.cut-short", lines=[WrittenLine(part, rules) for part in left]))
    return remarks
