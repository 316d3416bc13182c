"""Playing declarations again on a table that has changed, each in its own round and turn."""

from __future__ import annotations

from attrs import Factory, define, evolve
from msgspec.structs import replace

from ...events import Action, Answered, Asked, Declared, Event, Rolled
from ...events.vocabulary.lines import Given
from ...projections.table import Table
from ..dice.cup import Cup, HeldKey, rolls_in
from ..errors import refusal
from ..lines.commands import Declare
from ..rules.scene import Scene
from ..rules.units import NO_TURN
from .declarations import declared_on, run, steps_of
from .docket import Docket


def is_turn_change(declared: Declared) -> bool:
    return declared.action.verb == "next"


@define
class Played:
    """A declaration with what it keeps through a correction: its answers and its dice."""

    declared: Declared
    choices: list[tuple[str, Answered]] = Factory(list)  # each with its question's id
    rolls: list[Rolled] = Factory(list)
    steps: list[int] = Factory(list)
    _question: str = ""

    def take(self, step: int, events: list[Event]) -> None:
        self.steps.append(step)
        self.rolls += rolls_in(events)
        if isinstance(events[0], Answered) and events[0].choice:
            self.choices.append((self._question, events[0]))
        if isinstance(events[-1], Asked):
            self._question = events[-1].question

    def again(self) -> Played:
        """Its typed faces now come from its rolls, where each is known by roller and purpose."""
        return evolve(self, declared=replace(self.declared, dice=(), replaces=self.declared.step))


@define
class Rerun:
    docket: Docket
    table: Table
    head: int
    reserved: frozenset[HeldKey]
    # What `next` rolls (initiative, dying) belongs to the round, whoever's `next` now comes to it.
    turn_dice: dict[int | None, list[Rolled]]
    steps: list[list[Event]] = Factory(list)
    spare_dice: list[Given] = Factory(list)

    def play(self, played: Played) -> None:
        """Raises Refused if it cannot be played, and then passes no turn for it either."""
        now = self.table.initiative.round
        rounds = range((now or 0), max(now or 0, played.declared.round or 0) + 1)
        before = self.table, self.head, len(self.steps), {n: list(self.turn_dice[n]) for n in rounds}
        try:
            self._pass_turns_for(played.declared)
            self._run(played)
        except BaseException:
            self.table, self.head = before[:2]
            del self.steps[before[2] :]
            self.turn_dice.update(before[3].items())
            raise

    def _pass_turns_for(self, declared: Declared) -> None:
        rules, actor = self.docket.rules, declared.action.actor
        verb = rules.verbs.get(declared.action.verb)
        needs_turn = is_turn_change(declared) or bool(verb and verb.cost and not declared.forced)
        # A line that works at any time still waits for the turn in which it was said, if that is to come.
        owner = actor if needs_turn else declared.during
        if declared.round is None or self.table.initiative.round is None:
            return
        while (self.table.initiative.round or 0) < declared.round:
            self._pass_turn()
        while self.table.initiative.round == declared.round:
            scene = Scene(self.table, rules)
            if rules.turns.is_up(scene, owner) if owner else self.table.initiative.active is None:
                return
            if not (owner and rules.turns.has_turn_left(scene, owner)):
                break
            if not needs_turn and scene.has(owner, NO_TURN):
                break
            self._pass_turn()
        if needs_turn:
            raise refusal("no-turn-left", name=owner or "—", round=declared.round)

    def _pass_turn(self) -> None:
        command = Declare("", Action("next", self.table.initiative.active))
        self._run(Played(replace(declared_on(self.table, self.docket.rules, 0, command), passed=True)))

    def _run(self, played: Played) -> None:
        old, step = played.declared, self.docket.step + 1 + len(self.steps)
        declared = declared_on(
            self.table, self.docket.rules, self.head, Declare(old.text, old.action, old.dice, old.forced)
        )
        declared = replace(declared, replaces=old.replaces, passed=old.passed, rerolls=old.rerolls, by=old.by)
        choices = list(played.choices)

        def answers(asked: Asked) -> Answered:
            for place, (question, given) in enumerate(choices):
                if (question, given.actor) == (asked.question, asked.to):
                    parent = step + len(played.choices) - len(choices)
                    del choices[place]
                    return Answered(parent, step, given.text, given.actor, given.choice, by=given.by)
            raise refusal("unanswered", name=asked.to or self.docket.rules.text("phrase.game-master"))

        kept = self.turn_dice[declared.round] if is_turn_change(declared) else list(played.rolls)
        cup = Cup(self.docket.faces, asks=False, kept=kept, reserved=self.reserved)
        play = run(self.table, self.docket.rules, declared, step, cup, answers)
        self.steps += steps_of(play)
        self.table, self.head = play.table, self.docket.step + len(self.steps)
        self.spare_dice = list(cup.given)
