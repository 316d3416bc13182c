"""Corrections: take back everything from one step on, and play it again around the change."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Literal, TypeAlias

from attrs import evolve, frozen
from msgspec.structs import replace

from ...events import Declared, DroppedStep, Revised
from ...events.vocabulary.lines import RevisionKind
from ...projections.history import Cursor, History, opener
from ..dice.keyed import average
from ..dice.supply import DiceSupply
from ..errors import Refused, refusal
from ..language.commands import Declare, Reroll
from ..rules.scene import Scene
from .context import Decision, DecisionContext
from .declarations import cut_into_steps, decided, declared_on, run
from .kept_dice import KeptDice
from .replayable import PastChoice, Replayable, placed, replayables_since
from .rerun import Rerun
from .schedule import Schedule

CorrectionKind: TypeAlias = Literal["amend", "insert", "strike"]


@frozen
class Correction:
    kind: CorrectionKind
    text: str
    taken_back: list[Replayable]  # from the step corrected on

    @property
    def target(self) -> Replayable:
        return self.taken_back[0]

    @property
    def to_play_again(self) -> list[Replayable]:
        return self.taken_back if self.kind == "insert" else self.taken_back[1:]


@frozen
class NewLine:
    """What an `amend` or `insert` puts in. Without `choices` of its own, an amendment keeps its target's."""

    command: Declare
    choices: Sequence[PastChoice] | None = None


def correction_at(context: DecisionContext, kind: CorrectionKind, text: str, step: int) -> Correction:
    target = locate(context.history, context.cursor, step)
    return Correction(kind, text, replayables_since(context, target))


def locate(history: History, cursor: Cursor, number: int) -> Declared:
    """The declaration in force that a step number stands for, through any corrections since."""
    newest = history.log.length()
    if not 1 <= number <= newest:
        raise refusal("no-such-step", step=number, newest=newest)
    named = history.log.step(number)
    if named.kind not in ("declaration", "answer"):
        raise refusal("not-a-declaration", step=number)
    wanted = history.declaration_of(named)
    first = _first_form(history, wanted)
    since = takewhile(lambda step: step.number >= first, history.chain(cursor.head))
    in_force = (opener(step, Declared) for step in since if step.kind == "declaration")
    for declared in _likeliest_first(in_force, wanted):
        if _first_form(history, declared) == first:
            return declared
    raise refusal("not-in-force", step=number)


def _likeliest_first(declarations: Iterable[Declared], wanted: Declared) -> Iterator[Declared]:
    """Tracing one back takes a read for each correction that it has been through, and few change turns."""
    others = []
    for declared in declarations:
        if (declared.round, declared.during) == (wanted.round, wanted.during):
            yield declared
        else:
            others.append(declared)
    yield from others


def _first_form(history: History, declared: Declared) -> int:
    """The step at which a declaration was made, before any correction replaced it."""
    while declared.replaces:
        declared = opener(history.log.step(declared.replaces), Declared)
    return declared.step


def correct(context: DecisionContext, correction: Correction, line: NewLine | None) -> Decision:
    """The new line must be legal; later ones are dropped if they no longer are.

    It is first played without the seed. If no new die is needed, that is the result. Otherwise it has shown
    which old dice are spare, and is played again with those to hand before any new one.
    """
    rerun, spare = _rerun(evolve(context, faces=average), correction, ()), set[int]()
    try:
        _play_out(rerun, context, correction, line)
        spare.update(rerun.dice.unused)
    except Refused:
        if not rerun.new_rolls:  # or else it may only be the average dice that refuse it
            raise
    if rerun.new_rolls:
        rerun = _rerun(context, correction, spare)
        _play_out(rerun, context, correction, line)
    reasons = dict(sorted(rerun.reasons.items()))
    revised = _revised(context, correction.kind, correction.text, correction.taken_back)
    revised = replace(
        revised, dropped=tuple(DroppedStep(step, reason.key) for step, reason in reasons.items())
    )
    return Decision(
        [[revised], *rerun.steps], rerun.spare_dice, rerun.spare_modifiers, reasons, rerun.new_rolls
    )


def _rerun(context: DecisionContext, correction: Correction, spare: Collection[int]) -> Rerun:
    dice = KeptDice(context.rules, context.history, correction.taken_back, spare)
    return Rerun(context, correction.target.declared.parent, dice)


def _play_out(rerun: Rerun, context: DecisionContext, correction: Correction, line: NewLine | None) -> None:
    own = [_own_line(rerun.scene, context, correction, line)] if line else []
    lines = [*own, *(each.again() for each in correction.to_play_again)]
    Schedule(rerun, lines, Scene(context.state, context.rules)).play()


def _own_line(then: Scene, context: DecisionContext, correction: Correction, line: NewLine) -> Replayable:
    """It is said where the target was. An amendment inherits its answers and dice too."""
    target = correction.target
    declared = declared_on(then.state, context.edition, target.declared.parent, line.command)
    if correction.kind != "amend":
        return evolve(placed(then, declared), is_new=True)
    declared = replace(declared, replaces=target.declared.step, rerolls=target.declared.rerolls)
    choices = without_dice(target.choices) if line.choices is None else list(line.choices)
    return evolve(
        placed(then, declared), is_new=True, choices=choices, rolls=target.rolls, waiting=target.waiting
    )


def without_dice(choices: Iterable[PastChoice]) -> list[PastChoice]:
    """The faces that came with them are among their declaration's rolls."""
    return [PastChoice(question, replace(answer, dice=())) for question, answer in choices]


def own_declaration(revised: Revised, declarations: Iterable[Declared]) -> Declared | None:
    """Of those that follow a correction, the one that it put in."""
    if revised.kind == "strike":
        return None
    stands_for = None if revised.kind == "insert" else revised.target
    return next((each for each in declarations if each.replaces == stands_for and not each.passed), None)


def reroll(context: DecisionContext, command: Reroll) -> Decision:
    """The last declaration again, with other engine dice, and asking anew for choices and real dice."""
    history = context.history
    head = history.log.step(context.cursor.head)
    if head.kind == "opening":
        raise refusal("nothing-to-reroll")
    old = history.declaration_of(head)
    played = replayables_since(context, old)
    if not played[0].rolls:
        raise refusal("nothing-to-reroll")
    state = history.state_at(old.parent)
    line = Declare(old.text, old.action, command.dice, old.forced)
    declared = declared_on(state, context.edition, old.parent, line)
    declared = replace(declared, replaces=old.step, rerolls=old.rerolls + 1)
    play = run(state, context.rules, declared, context.step + 1, DiceSupply(context.faces))
    return decided(play, [[_revised(context, "reroll", command.text, played)], *cut_into_steps(play)])


def _revised(
    context: DecisionContext, kind: RevisionKind, text: str, taken_back: list[Replayable]
) -> Revised:
    target = taken_back[0].declared
    retracts = tuple(step for each in taken_back for step in each.steps)
    return context.signed(
        Revised(kind, text, target.step, retracts, restores=(), head=target.parent, core=context.edition.core)
    )
