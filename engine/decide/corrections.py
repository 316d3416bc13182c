"""Corrections: take back everything from one step on, and play it again around the change."""

from itertools import takewhile
from typing import Literal, TypeAlias

from attrs import evolve, frozen
from msgspec.structs import replace

from ...events import Declared, DroppedStep, Revised
from ...events.text import Message
from ...events.vocabulary.lines import RevisionKind
from ...projections.history import Cursor, History, opener
from ..dice.supply import DiceSupply
from ..errors import Refused, refusal
from ..language.commands import Declare, Reroll
from ..language.parser import parse_declaration
from ..language.scope import RosterPool, Scope
from .context import Decision, DecisionContext
from .declarations import cut_into_steps, decided, declared_on, run
from .rerun import Replayable, Rerun, is_turn_change, played_since

CorrectionKind: TypeAlias = Literal["amend", "insert", "strike"]


@frozen
class Correction:
    kind: CorrectionKind
    text: str
    played: list[Replayable]  # all that it takes back, from the step corrected on

    @property
    def target(self) -> Declared:
        return self.played[0].declared

    @property
    def to_play_again(self) -> list[Replayable]:
        return self.played if self.kind == "insert" else self.played[1:]


def correction_at(context: DecisionContext, kind: CorrectionKind, text: str, step: int) -> Correction:
    target = locate(context.history, context.cursor, step)
    return Correction(kind, text, played_since(context, target))


def locate(history: History, cursor: Cursor, number: int) -> Declared:
    """The declaration in force that a step number stands for, through any corrections since."""
    newest = history.log.length()
    if not 1 <= number <= newest:
        raise refusal("no-such-step", step=number, newest=newest)
    named = history.log.step(number)
    if named.kind not in ("declaration", "answer"):
        raise refusal("not-a-declaration", step=number)
    first = _first_form(history, history.declaration_of(named))
    for step in takewhile(lambda step: step.number >= first, history.chain(cursor.head)):
        if step.kind == "declaration":
            declared = opener(step, Declared)
            if _first_form(history, declared) == first:
                return declared
    raise refusal("not-in-force", step=number)


def _first_form(history: History, declared: Declared) -> int:
    """The step at which a declaration was made, before any correction replaced it."""
    while declared.replaces:
        declared = opener(history.log.step(declared.replaces), Declared)
    return declared.step


def read_new_line(context: DecisionContext, correction: Correction, text: str, pool: RosterPool) -> Declare:
    """The line of an `amend` or `insert`, read against the state as it stood at that step."""
    target = correction.target
    amends = correction.kind == "amend"
    then = context.history.state_at(target.parent)
    owner = target.action.actor if amends and target.action.actor in then.combatants.side_of else None
    promised = [entrant for each in correction.to_play_again for entrant in each.declared.action.entrants]
    line = parse_declaration(text, Scope(then, context.rules, pool, owner, promised=tuple(promised)))
    is_action = context.rules.verbs[line.action.verb].cost is not None
    if amends and target.forced and not line.named and (is_action or line.action.verb == target.action.verb):
        # It stays the ruling that it was.
        return evolve(line, forced=True)
    return line


def correct(context: DecisionContext, correction: Correction, line: Declare | None) -> Decision:
    """The new line must be legal; later ones are dropped if they no longer are."""
    rerun = Rerun.before(context, correction.played)
    spare_dice = []
    if line:
        rerun.play(_new_line(rerun, correction, line))
        spare_dice = rerun.spare_dice
    reasons: dict[int, Message] = {}
    for each in correction.to_play_again:
        try:
            rerun.play(each.again())
        except Refused as refused:
            reasons[each.declared.step] = refused.message
    revised = _revised(context, correction.kind, correction.text, correction.played)
    dropped = tuple(DroppedStep(step, reason.key) for step, reason in reasons.items())
    return Decision([[replace(revised, dropped=dropped)], *rerun.steps], spare_dice, reasons=reasons)


def _new_line(rerun: Rerun, correction: Correction, line: Declare) -> Replayable:
    """It is played in the target's round and turn. An amendment inherits its answers and dice too."""
    target = correction.target
    new = replace(rerun.declared(line), round=target.round, during=target.during)
    if correction.kind != "amend":
        return Replayable(new)
    amended = correction.played[0]
    if is_turn_change(new) and not is_turn_change(target):  # the turn's opening rolls now fall to this `next`
        rerun.turn_dice[target.round] += amended.rolls
    return Replayable(
        replace(new, replaces=target.step, rerolls=target.rerolls), amended.choices, amended.rolls
    )


def reroll(context: DecisionContext, command: Reroll) -> Decision:
    """The last declaration again, with other engine dice, and asking anew for choices and real dice."""
    history = context.history
    head = history.log.step(context.cursor.head)
    if head.kind == "opening":
        raise refusal("nothing-to-reroll")
    old = history.declaration_of(head)
    played = played_since(context, old)
    if not played[0].rolls:
        raise refusal("nothing-to-reroll")
    state = history.state_at(old.parent)
    line = Declare(old.text, old.action, command.dice, old.forced)
    declared = declared_on(state, context.edition, old.parent, line)
    declared = replace(declared, replaces=old.step, rerolls=old.rerolls + 1)
    play = run(state, context.rules, declared, context.step + 1, DiceSupply(context.faces))
    return decided(play, [[_revised(context, "reroll", command.text, played)], *cut_into_steps(play)])


def _revised(context: DecisionContext, kind: RevisionKind, text: str, played: list[Replayable]) -> Revised:
    target = played[0].declared
    retracts = tuple(step for each in played for step in each.steps)
    return context.signed(
        Revised(kind, text, target.step, retracts, restores=(), head=target.parent, core=context.edition.core)
    )
