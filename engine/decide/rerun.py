"""Playing declarations again on a state that has changed, each in its own round and turn."""

from __future__ import annotations

from collections import defaultdict

from attrs import Factory, define, evolve
from msgspec.structs import replace

from ...events import Action, Answered, Asked, Declared, Event, Rolled
from ...events.vocabulary.lines import Given
from ...projections.fold import FightState
from ..dice.supply import DiceSupply, HeldKey, held_key, rolls_in
from ..errors import Refused, refusal
from ..language.commands import Declare
from ..rules.conditions import NO_TURN
from ..rules.play import Answers
from ..rules.scene import Scene
from .context import DecisionContext
from .declarations import cut_into_steps, declared_on, run


def is_turn_change(declared: Declared) -> bool:
    return declared.action.verb == "next"


@define
class Replayable:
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

    def again(self) -> Replayable:
        """Its typed faces now come from its rolls, where each is known by roller and purpose."""
        return evolve(self, declared=replace(self.declared, dice=(), replaces=self.declared.step))


def played_since(context: DecisionContext, target: Declared) -> list[Replayable]:
    """The declarations in force from the target on, each with its answers and rolls."""
    played: list[Replayable] = []
    for step in context.history.chain_from(target.step, context.cursor.head):
        events = step.events()
        if isinstance(events[0], Declared):
            played.append(Replayable(events[0]))
        played[-1].take(step.number, events)
    return played


@define
class Rerun:
    context: DecisionContext
    state: FightState
    head: int
    reserved: frozenset[HeldKey]  # the keys of the old rolls, which no new roll may take
    # What `next` rolls (initiative, dying) belongs to the round, whoever's `next` now comes to it.
    turn_dice: dict[int | None, list[Rolled]]
    steps: list[list[Event]] = Factory(list)
    spare_dice: list[Given] = Factory(list)  # of the declaration played last

    @classmethod
    def before(cls, context: DecisionContext, taken_back: list[Replayable]) -> Rerun:
        """Starts from the state before the first of these declarations, with their dice in hand."""
        rolls = [roll for each in taken_back for roll in each.rolls]
        reserved = frozenset(held_key(roll.roller, roll.purpose, roll.key) for roll in rolls if roll.key)
        turn_dice: dict[int | None, list[Rolled]] = defaultdict(list)
        for each in taken_back:
            if is_turn_change(each.declared):
                turn_dice[each.declared.round] += each.rolls
        head = taken_back[0].declared.parent
        return cls(context, context.history.state_at(head), head, reserved, turn_dice)

    @property
    def round(self) -> int:
        return self.state.initiative.round or 0

    def declared(self, command: Declare) -> Declared:
        return declared_on(self.state, self.context.edition, self.head, command)

    def play(self, played: Replayable) -> None:
        """Raises Refused if it cannot be played, and then passes no turn for it either."""
        state, head, length = self.state, self.head, len(self.steps)
        last_round = max(self.round, played.declared.round or 0)
        turn_dice = [(number, list(self.turn_dice[number])) for number in range(self.round, last_round + 1)]
        try:
            self._wait_for(played.declared)
            self._run(played)
        except Refused:
            self.state, self.head = state, head
            del self.steps[length:]
            self.turn_dice.update(turn_dice)
            raise

    def _wait_for(self, declared: Declared) -> None:
        """Passes turns until a declaration's round and owner come."""
        if declared.round is None or self.state.initiative.round is None:
            return
        while self.round < declared.round:
            self._pass_turn()
        if self._needs_own_turn(declared):
            if not self._reach_turn_of(declared.action.actor, declared.round):
                raise refusal("no-turn-left", name=declared.action.actor or "—", round=declared.round)
        elif declared.during and not Scene(self.state, self.context.rules).has(declared.during, NO_TURN):
            # A line that works at any time still waits for the turn in which it was said, if that is to come.
            self._reach_turn_of(declared.during, declared.round)

    def _needs_own_turn(self, declared: Declared) -> bool:
        verb = self.context.rules.verbs.get(declared.action.verb)
        return is_turn_change(declared) or bool(verb and verb.cost and not declared.forced)

    def _reach_turn_of(self, name: str | None, round_number: int) -> bool:
        turns = self.context.rules.turns
        while self.round == round_number:
            scene = Scene(self.state, self.context.rules)
            if name is None:  # a `next` said when nobody could act
                return self.state.initiative.active is None
            if turns.is_up(scene, name):
                return True
            if not turns.has_turn_left(scene, name):
                break
            self._pass_turn()
        return False

    def _pass_turn(self) -> None:
        command = Declare("", Action("next", self.state.initiative.active))
        self._run(Replayable(replace(self.declared(command), passed=True)))

    def _run(self, played: Replayable) -> None:
        step = self.context.step + 1 + len(self.steps)  # the `revised` step comes first
        now = self.state.initiative
        declared = replace(
            played.declared,
            parent=self.head,
            round=now.round,
            during=now.active,
            revision=self.context.edition.game,
            core=self.context.edition.core,
            request=None,
            last=False,
            hash=None,
        )
        # The cup takes out of `kept` what it uses, so the round's dice serve only one `next`.
        kept = self.turn_dice[declared.round] if is_turn_change(declared) else list(played.rolls)
        supply = DiceSupply(self.context.faces, asks=False, kept=kept, reserved=self.reserved)
        play = run(self.state, self.context.rules, declared, step, supply, self._old_answers(played, step))
        self.steps += cut_into_steps(play)
        self.state = play.state
        self.head = self.context.step + len(self.steps)
        self.spare_dice = list(supply.given)

    def _old_answers(self, played: Replayable, step: int) -> Answers:
        """Each choice serves once, for the same question to the same combatant. A new question refuses."""
        unused = list(played.choices)

        def answer(asked: Asked) -> Answered:
            for place, (question, given) in enumerate(unused):
                if (question, given.actor) == (asked.question, asked.to):
                    answered_so_far = len(played.choices) - len(unused)
                    del unused[place]
                    return Answered(
                        step + answered_so_far, step, given.text, given.actor, given.choice, by=given.by
                    )
            raise refusal("unanswered", name=asked.to or self.context.rules.text("phrase.game-master"))

        return answer
