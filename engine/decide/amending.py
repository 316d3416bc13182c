"""Reading what follows `amend STEP` or `insert STEP`, against the fight as it stood at that step."""

from contextlib import suppress

from attrs import evolve
from msgspec.structs import replace

from ...events import Answered, Asked, Declared
from ...events.chain import Step
from ...projections.history import History, opener
from ..dice.supply import given_for, rolls_in
from ..dice.syntax import DICE_WORD
from ..errors import Refused, refusal
from ..language.actions import read_clauses
from ..language.commands import Answer, Correct, Declare
from ..language.parser import parse_answer, parse_declaration, read_command
from ..language.reader import Reader
from ..language.scope import RosterPool, Scope
from ..language.writing import Written
from ..rules.rolling import RECORD
from ..verbs.adding import read_amended_arrival
from . import corrections
from .context import DecisionContext
from .corrections import Correction, NewLine
from .replayable import PastChoice, Replayable


def read_new_line(
    context: DecisionContext, correction: Correction, command: Correct, pool: RosterPool
) -> NewLine | None:
    """A whole line; or, for `amend`, an answer alone or clauses alone."""
    if command.line is None:
        return None
    target, amends = correction.target.declared, correction.kind == "amend"
    then = context.history.state_at(target.parent)
    owner = target.action.actor if amends and target.action.actor in then.combatants.side_of else None
    promised = [entrant for each in correction.to_play_again for entrant in each.action.entrants]
    former = target.action.entrants if amends else ()
    scope = Scope(then, context.rules, pool, owner, promised=tuple(promised), former=former)
    named = context.history.log.step(command.step)
    if amends and named.kind == "answer" and (answer := _read_answer(context, named, command.line)):
        return _with_answer(context.history, correction.target, named, answer)
    if amends and not _is_exact(command.line, scope):
        with suppress(Refused):  # clauses come before a sentence, or `hp 3d6` would be heard as a roll
            if in_part := _in_part(target, command.line, scope):
                return NewLine(in_part)
        if target.action.verb != RECORD and DICE_WORD.match(command.line):
            raise refusal("amend-whole-line", word=command.line, step=command.step, line=target.text)
    try:
        line = parse_declaration(command.line, scope)
    except Refused:
        if not amends:
            raise
        in_part = _with_words(target, command.line, scope) or _in_part(target, command.line, scope)
        if not in_part:
            raise
        return NewLine(in_part)
    is_action = context.rules.verbs[line.action.verb].cost is not None
    if amends and target.forced and not line.named and (is_action or line.action.verb == target.action.verb):
        line = evolve(line, forced=True)  # it stays the ruling that it was
    return NewLine(line)


def _is_exact(text: str, scope: Scope) -> bool:
    try:
        return isinstance(read_command(Reader(text, scope)), Declare)
    except Refused:
        return False


def _in_part(target: Declared, text: str, scope: Scope) -> Declare | None:
    """None if the text does not begin like a clause of that line."""
    reader, action = Reader(text, scope), target.action
    if action.entrants:
        action = read_amended_arrival(reader, action)
    if (said := read_clauses(reader, action)) is None:
        return None
    reasons = {modifier.source.casefold() for modifier in said.modifiers}
    modifiers = (
        *(each for each in action.modifiers if each.source.casefold() not in reasons),
        *said.modifiers,
    )
    action = replace(
        action,
        weapon=said.weapon or action.weapon,
        swap=said.swap or action.swap,
        range=action.range if said.range is None else said.range,
        modifiers=tuple(modifier for modifier in modifiers if modifier.value),
        extra_damage=said.extra_damage or action.extra_damage,
        edges=said.edges or action.edges,
    )
    return Declare(reader.line, action, tuple(reader.dice), target.forced, remarks=tuple(reader.remarks))


def _with_words(target: Declared, text: str, scope: Scope) -> Declare | None:
    """For words of the verb's own that may close it, as `half` does `damage`, and `advantage` a `roll`."""
    bare = replace(target.action, edges=())
    try:
        longer = read_command(Reader(f"{Written(bare, scope.rules).say('en')} {text}", scope))
    except Refused:
        return None
    if not isinstance(longer, Declare):
        return None
    said = replace(longer.action, actor=bare.actor)
    if said == bare or replace(said, words=bare.words, edges=()) != bare:
        return None
    return Declare(text, replace(said, edges=said.edges or target.action.edges), longer.dice, target.forced)


def _read_answer(context: DecisionContext, step: Step, text: str) -> Answer | None:
    assert step.parent is not None
    return parse_answer(text, Scope(context.history.state_at(step.parent), context.rules))


def _with_answer(history: History, target: Replayable, step: Step, answer: Answer) -> NewLine:
    """The same declaration, with one of its answers changed. `step` may since have been played again."""
    declared = target.declared
    earlier = history.chain_from(opener(step, Answered).declaration, step.number)[:-1]
    events = [event for each in earlier for event in each.events()]
    chosen = [at for at, event in enumerate(events) if isinstance(event, Answered) and event.choice]
    choices = corrections.without_dice(target.choices)
    command = Declare(declared.text, declared.action, (), declared.forced)
    if answer.choice is None:
        # Real dice are typed ahead now, with the choice before them or else with the line itself.
        dice = (*given_for(rolls_in(events[chosen[-1] if chosen else 0 :])), *answer.dice)
        if not chosen:
            return NewLine(evolve(command, dice=dice), choices)
        events, before = events[: chosen[-1]], events[chosen[-1]]
        assert isinstance(before, Answered)
        answer = Answer(before.text, before.choice, dice)
    *others, asked = [event for event in events if isinstance(event, Asked)]
    new = PastChoice(asked.question, Answered(0, 0, answer.text, asked.to, answer.choice, answer.dice))
    alike = [
        at
        for at, (question, given) in enumerate(choices)
        if (question, given.actor) == (asked.question, asked.to)
    ]
    times_before = sum((each.question, each.to) == (asked.question, asked.to) for each in others)
    if times_before < len(alike):
        choices[alike[times_before]] = new
    else:  # it had taken its default
        choices.append(new)
    return NewLine(command, choices)
