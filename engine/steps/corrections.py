"""Corrections: take back everything from one step on, and play it again around the change."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile
from typing import Literal

from msgspec.structs import replace

from ...events import Declared, DroppedStep, Entrant, Revised, Rolled
from ...events.vocabulary.lines import RevisionKind
from ...projections.history import Cursor, History, opener
from ..dice.cup import Cup, held_key
from ..errors import Refused, refusal
from ..lines.commands import Declare, Reroll
from .declarations import decision_of, declared_on, run, steps_of
from .docket import Decision, Docket
from .rerun import Played, Rerun, is_turn_change


def locate(history: History, cursor: Cursor, number: int) -> Declared:
    """The declaration in force that a step number stands for, through any corrections since."""
    if not 1 <= number <= (newest := history.log.length()):
        raise refusal("no-such-step", step=number, newest=newest)
    named = history.log.step(number)
    if named.kind not in ("declaration", "answer"):
        raise refusal("not-a-declaration", step=number)
    first = _first_form(history, history.declaration_of(named))
    for step in takewhile(lambda step: step.number >= first, history.chain(cursor.head)):
        if step.kind == "declaration" and _first_form(history, found := opener(step, Declared)) == first:
            return found
    raise refusal("not-in-force", step=number)


def _first_form(history: History, declared: Declared) -> int:
    while declared.replaces:
        declared = opener(history.log.step(declared.replaces), Declared)
    return declared.step


def played_since(history: History, cursor: Cursor, target: Declared) -> list[Played]:
    """The declarations in force from the target on, each with its answers and rolls."""
    played: list[Played] = []
    for step in reversed(
        list(takewhile(lambda step: step.number >= target.step, history.chain(cursor.head)))
    ):
        events = step.events()
        if isinstance(events[0], Declared):
            played.append(Played(events[0]))
        played[-1].take(step.number, events)
    return played


def entrants_in(played: Iterable[Played]) -> tuple[Entrant, ...]:
    return tuple(entrant for each in played for entrant in each.declared.action.entrants)


def correct(
    docket: Docket,
    kind: Literal["amend", "insert", "strike"],
    text: str,
    played: list[Played],
    line: Declare | None,
) -> Decision:
    """`played` starts at the step corrected. The new line must be legal; later ones are dropped if not."""
    target = played[0].declared
    rolls = [roll for each in played for roll in each.rolls]
    turn_dice: dict[int | None, list[Rolled]] = defaultdict(list)
    for each in played:
        if is_turn_change(each.declared):
            turn_dice[each.declared.round] += each.rolls
    reserved = frozenset(held_key(roll.roller, roll.purpose, roll.key) for roll in rolls if roll.key)
    rerun = Rerun(docket, docket.history.state_at(target.parent), target.parent, reserved, turn_dice)

    if line:
        new = replace(
            declared_on(rerun.table, docket.rules, 0, line), round=target.round, during=target.during
        )
        if kind == "amend":
            new = replace(new, replaces=target.step, rerolls=target.rerolls)
        rerun.play(Played(new, played[0].choices, played[0].rolls) if kind == "amend" else Played(new))
    spare, reasons = rerun.spare_dice, {}
    for each in played if kind == "insert" else played[1:]:
        try:
            rerun.play(each.again())
        except Refused as refused:
            reasons[each.declared.step] = refused.message
    dropped = tuple(DroppedStep(step, reason.key) for step, reason in reasons.items())
    revised = replace(_revised(docket, kind, text, played), dropped=dropped)
    return Decision([[revised], *rerun.steps], spare, reasons=reasons)


def reroll(docket: Docket, command: Reroll) -> Decision:
    """The last declaration again, with other engine dice, and asking anew for choices and real dice."""
    history, head = docket.history, docket.history.log.step(docket.cursor.head)
    if head.kind == "opening":
        raise refusal("nothing-to-reroll")
    old = history.declaration_of(head)
    played = played_since(history, docket.cursor, old)
    if not played[0].rolls:
        raise refusal("nothing-to-reroll")
    table = history.state_at(old.parent)
    declared = declared_on(
        table, docket.rules, old.parent, Declare(old.text, old.action, command.dice, old.forced)
    )
    declared = replace(declared, replaces=old.step, rerolls=old.rerolls + 1)
    play = run(table, docket.rules, declared, docket.step + 1, Cup(docket.faces), lambda _: None)
    return decision_of(play, [[_revised(docket, "reroll", command.text, played)], *steps_of(play)])


def _revised(docket: Docket, kind: RevisionKind, text: str, played: list[Played]) -> Revised:
    target = played[0].declared
    retracts = tuple(step for each in played for step in each.steps)
    return docket.signed(Revised(kind, text, target.step, retracts, (), target.parent))
