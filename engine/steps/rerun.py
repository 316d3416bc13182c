"""Playing declarations again on a table that has changed, each in its own round and turn."""

from __future__ import annotations

from attrs import Factory, define, evolve
from msgspec.structs import replace

from ...events import Action, Answered, Asked, Declared, Event, Rolled
from ...events.vocabulary.lines import Given
from ...projections.table import Table
from ..dice.cup import Cup, HeldKey, rolls_in
from ..errors import Refused, refusal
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

    @property
    def round(self) -> int:
        return self.table.initiative.round or 0

    def play(self, played: Played) -> None:
        """Raises Refused if it cannot be played, and then passes no turn for it either."""
        table, head, length = self.table, self.head, len(self.steps)
        rounds = range(self.round, max(self.round, played.declared.round or 0) + 1)
        turn_dice = [(number, list(self.turn_dice[number])) for number in rounds]
        try:
            self._wait_for(played.declared)
            self._run(played)
        except Refused:
            self.table, self.head = table, head
            del self.steps[length:]
            self.turn_dice.update(turn_dice)
            raise

    def _wait_for(self, declared: Declared) -> None:
        """Passes turns until a declaration's round and owner come."""
        if declared.round is None or self.table.initiative.round is None:
            return
        while self.round < declared.round:
            self._pass_turn()
        verb = self.docket.rules.verbs.get(declared.action.verb)
        if is_turn_change(declared) or (verb and verb.cost and not declared.forced):
            if not self._reach_turn_of(declared.action.actor, declared.round):
                raise refusal("no-turn-left", name=declared.action.actor or "—", round=declared.round)
        elif declared.during and not Scene(self.table, self.docket.rules).has(declared.during, NO_TURN):
            # A line that works at any time still waits for the turn in which it was said, if that is to come.
            self._reach_turn_of(declared.during, declared.round)

    def _reach_turn_of(self, name: str | None, round_number: int) -> bool:
        turns = self.docket.rules.turns
        while self.round == round_number:
            scene = Scene(self.table, self.docket.rules)
            if name is None:  # a `next` said when nobody could act
                return self.table.initiative.active is None
            if turns.is_up(scene, name):
                return True
            if not turns.has_turn_left(scene, name):
                break
            self._pass_turn()
        return False

    def _pass_turn(self) -> None:
        command = Declare("", Action("next", self.table.initiative.active))
        self._run(Played(replace(declared_on(self.table, self.docket.rules, 0, command), passed=True)))

    def _run(self, played: Played) -> None:
        old, step = played.declared, self.docket.step + 1 + len(self.steps)
        now = self.table.initiative
        declared = replace(
            old,
            parent=self.head,
            round=now.round,
            during=now.active,
            revision=self.docket.rules.revision,
            request=None,
            last=False,
            hash=None,
        )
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
