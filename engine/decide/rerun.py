"""Playing declarations again, one after another, on a state that has changed."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from msgspec.structs import replace

from ...events import Action, Answered, Asked, Declared, Event, Rescheduling
from ...events.text import Message
from ...events.vocabulary.lines import Given
from ..dice.keyed import Draw, average
from ..dice.supply import DiceSupply, kept_in_order, rolls_in
from ..errors import Refused, refusal
from ..language.commands import Declare
from ..rules.play import Answers, Play
from ..rules.scene import Scene
from .context import DecisionContext, NewRoll
from .declarations import cut_into_steps, declared_on, run, spare_dice
from .kept_dice import KeptDice
from .replayable import Replayable


class Rerun:
    """It says nothing of which comes when: that is `schedule.py`."""

    def __init__(self, context: DecisionContext, head: int, dice: KeptDice) -> None:
        self._context, self._head, self.dice = context, head, dice
        self.scene = Scene(context.history.state_at(head), context.rules)
        self.steps: list[list[Event]] = []
        self.reasons: dict[int, Message] = {}  # why each step was dropped
        self.new_rolls: list[NewRoll] = []
        self.spare_dice: list[Given] = []  # typed with the new line, and not needed
        self.spare_modifiers = False

    def drop(self, line: Replayable, refused: Refused) -> None:
        """The correction's own line must be legal."""
        if line.is_new:
            raise refused
        if not line.declared.passed:  # nobody said it, so nobody loses it
            self.reasons[line.declared.step] = refused.message

    def pass_turn(self, rescheduling: Rescheduling | None) -> None:
        state = self.scene.state
        command = Declare("", Action("next", state.initiative.active))
        declared = replace(declared_on(state, self._context.edition, self._head, command), passed=True)
        self.play(Replayable(declared, None), rescheduling)

    def play(self, line: Replayable, rescheduling: Rescheduling | None, may_wait: bool = False) -> None:
        """Raises Refused, and then nothing has changed. With `may_wait`, a waiting question is put again."""
        context, state = self._context, self.scene.state
        step = context.step + 1 + len(self.steps)  # the `revised` step comes first
        declared = replace(
            line.declared,
            parent=self._head,
            round=state.initiative.round,
            during=state.initiative.active,
            revision=context.edition.game,
            core=context.edition.core,
            rescheduling=rescheduling,
            request=None,
            last=False,
            hash=None,
        )

        def faces(draw: Draw) -> Sequence[int]:
            self.new_rolls.append(NewRoll(line.declared, draw))
            return context.faces(draw)

        waiting = line.waiting if may_wait else None
        with self.dice.lent_to(line, state.combatants.side_of) as kept:
            supply = DiceSupply(
                faces, asks=bool(waiting and waiting.dice), kept=kept, reserved=self.dice.reserved
            )
            play = run(state, context.rules, declared, step, supply, self._answers(line, step, waiting))
        if rescheduling and self._needs_no_rescheduling(play):
            play.events[0] = replace(declared, rescheduling=None)
        self.steps += cut_into_steps(play)
        self.scene = Scene(play.state, context.rules)
        self._head = context.step + len(self.steps)
        if line.is_new:
            self.spare_dice = spare_dice(play)
            self.spare_modifiers = bool(play.own_factors) and not play.state.pending.question

    def _needs_no_rescheduling(self, play: Play) -> bool:
        """Whether the order of play alone gives the same, as it nearly always does."""
        declared, *rest = play.events
        assert isinstance(declared, Declared)
        answers = iter([event for event in rest if isinstance(event, Answered)])
        supply = DiceSupply(average, asks=False, kept=kept_in_order(rolls_in(rest)))
        with suppress(Refused):
            plain = run(
                self.scene.state,
                play.rules,
                replace(declared, rescheduling=None),
                play.step,
                supply,
                lambda _: next(answers, None),
            )
            return plain.events[1:] == rest
        return False

    def _answers(self, line: Replayable, step: int, waiting: Asked | None) -> Answers:
        """Each choice serves once, for that question to that combatant. A new one takes its default."""
        unused, parents = list(line.choices), count(step)

        def answer(asked: Asked) -> Answered | None:
            for place, (question, given) in enumerate(unused):
                if (question, given.actor) == (asked.question, asked.to):
                    del unused[place]
                    if given.choice not in asked.options:
                        raise refusal(
                            "unanswered", name=asked.to or self._context.rules.text("phrase.game-master")
                        )
                    dice = given.dice if line.is_new else ()
                    return Answered(
                        next(parents), step, given.text, asked.to, given.choice, dice, by=given.by
                    )
            if waiting and (asked.dice or (asked.question, asked.to) == (waiting.question, waiting.to)):
                return None
            default = self._context.rules.choices[asked.question].default
            return Answered(next(parents), step, "", asked.to, default, defaulted=True)

        return answer
