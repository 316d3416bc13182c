"""Playing whole turns again, round by round, in the order that is now in force.

The rules hand over the turn as ever. Whoever is up plays the lines that were said in its turn of that
round; a turn that nobody played is passed; and of a turn that no longer comes, the others' lines are played
at its place. In the unfinished round, those who had not had their turn wait for the turns that had begun.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from ...events import Rescheduling
from ..errors import Refused, refusal
from ..rules.conditions import NO_TURN
from ..rules.scene import Scene
from .replayable import Replayable, passes_time
from .rerun import Rerun
from .turn_groups import Turn, group_by_turn, names_in


class Schedule:
    def __init__(self, rerun: Rerun, lines: Sequence[Replayable], present: Scene) -> None:
        """`present` is the fight as it stands before the correction."""
        self._rerun, self._order = rerun, present.rules.turns
        turns, self._tail = group_by_turn(lines, present.rules)
        self._rounds: dict[int | None, list[Turn]] = defaultdict(list)
        for turn in turns:
            self._rounds[turn.round].append(turn)
        self._left = {line: place for place, line in enumerate(lines)}  # those not yet played or dropped
        self._arrivals: dict[str, list[Replayable]] = defaultdict(list)
        for line in lines:
            for entrant in line.action.entrants:
                self._arrivals[entrant.name].append(line)
        self._asking = turns[-1] if turns and turns[-1].lines[-1].waiting else None

        timed = [
            past
            for line in lines
            if not line.is_new
            for past in line.rolls
            if rerun.dice.is_timed(line.action, past.roll.purpose)
        ]
        reached = [*(line.declared.round for line in lines), *(past.round for past in timed)]
        self._last_round = max((number for number in reached if number is not None), default=None)
        # Turns in which nobody spoke have begun all the same if they rolled something, such as a dying save.
        self._rolled = {
            past.turn for past in timed if past.round == self._last_round and past.turn == past.roll.roller
        }
        self._spoke = {
            line.action.actor for line in lines if line.needs_turn and line.declared.round == self._last_round
        }
        self._open = {present.state.initiative.active, *present.state.budgets.left}
        self._owed: set[str] = set()
        if self._last_round == present.state.initiative.round:
            joined = present.state.combatants.side_of
            self._owed = {name for name in joined if self._order.has_turn_left(present, name)}
            self._owed |= {name for name in self._arrivals if name not in joined}
            # Whoever ended the round before may have rolled this one's initiative, and has not begun by that.
            self._rolled -= self._owed - self._open

    @property
    def _scene(self) -> Scene:
        return self._rerun.scene

    @property
    def _round(self) -> int | None:
        return self._scene.state.initiative.round

    def play(self) -> None:
        """Raises Refused if the correction's own line cannot be played."""
        for number, turns in list(self._rounds.items()):
            self._reach(number)
            self._play_round(number, turns)
        self._reach(self._last_round)
        while (
            self._round == self._last_round and self._silent_turns() and self._has_spoken() and self._pass()
        ):
            pass
        for line in self._tail:
            self._play(line)

    def _reach(self, number: int | None) -> None:
        while number is not None and self._round is not None and self._round < number and self._pass():
            pass

    def _play_round(self, number: int | None, turns: list[Turn]) -> None:
        while turns:
            turn = self._next_turn(number, turns)
            if turn is None and self._pass():
                continue
            turn = turn or turns[0]
            if turn.lines:  # or else a side might hand over before its newcomer is there to act
                self._bring_in(turn.actors(), turn.lines[0])
            while turn.lines:
                self._play(turn.lines.popleft(), turn)
            turns.remove(turn)

    def _next_turn(self, number: int | None, turns: list[Turn]) -> Turn | None:
        """None if the turn that is open has no lines, and another is still to come."""
        scene, order = self._scene, self._order
        if number is None or self._round != number:
            return turns[0]
        whose = order.whose_turn(scene)
        for turn in turns:
            if turn.whose and turn.whose != whose and order.has_gone_by(scene, turn.whose):
                return turn
        first = turns[0]
        if first.whose not in scene.state.initiative.slots:
            return first
        if up := next((turn for turn in turns if turn.whose == whose), None):
            return up
        return None if any(turn.whose and order.is_to_come(scene, turn.whose) for turn in turns) else first

    def _play(self, line: Replayable, turn: Turn | None = None) -> None:
        if line not in self._left:  # an `add` that has been moved up
            return
        self._bring_in(names_in(line.action), line)
        del self._left[line]
        try:
            if turn and line.needs_turn and self._round is not None and not self._is_in(turn):
                raise refusal("no-turn-left", name=line.action.actor or "—", round=turn.round)
            self._rerun.play(line, self._rescheduling(line), may_wait=not self._left)
        except Refused as refused:
            if not (line.is_new and refused.code == "not-your-turn" and self._move_to_its_turn(line)):
                self._rerun.drop(line, refused)

    def _is_in(self, turn: Turn) -> bool:
        return (self._round, self._order.whose_turn(self._scene)) == (turn.round, turn.whose)

    def _bring_in(self, names: Iterable[str], line: Replayable) -> None:
        """Those of them who had joined by the time of that line."""
        for name in names:
            for arrival in () if self._scene.is_present(name) else self._arrivals.get(name, ()):
                if arrival in self._left and self._left[arrival] < self._left.get(line, 0):
                    self._play(arrival)

    def _move_to_its_turn(self, line: Replayable) -> bool:
        """A new line that is another's to say goes first in that one's turn, if that is still to come."""
        actor, number, scene = line.action.actor, self._round, self._scene
        if line.needs_turn or actor is None or not self._order.has_turn_left(scene, actor):
            return False
        whose = actor if self._order.is_to_come(scene, actor) else scene.side(actor)
        turns = self._rounds[number]
        if (turn := next((each for each in turns if each.whose == whose), None)) is None:
            turns.append(turn := Turn(number, whose))
        line.needs_turn, self._left[line] = True, 0
        turn.lines.appendleft(line)
        return True

    def _pass(self) -> bool:
        """False if not even that can be done, as after `end`."""
        before = self._scene.state.initiative
        try:
            self._rerun.pass_turn(self._rescheduling())
        except Refused:
            return False
        return self._scene.state.initiative != before

    # The unfinished round

    def _rescheduling(self, line: Replayable | None = None) -> Rescheduling | None:
        entrants = line.action.entrants if line else ()
        coming = {turn.whose for turn in self._rounds.get(self._round, ())} if entrants else ()
        late = tuple(entrant.name for entrant in entrants if entrant.name in coming)
        is_near = self._last_round is not None and (self._round or 0) >= self._last_round - 1
        hands_over = line is None or passes_time(self._scene.rules, line.action)
        postponed = self._postponed() if is_near and hands_over else ()
        return Rescheduling(self._last_round, postponed, late) if postponed or late else None

    def _postponed(self) -> tuple[str, ...]:
        begun = [turn for turn in self._rounds.get(self._last_round, ()) if turn.lines]
        waits = self._owed
        if self._asking in begun and len(begun) > 1:  # its question must be the last thing played
            begun.remove(self._asking)
            waits = waits | {name for name in self._asking.speakers() if name}
        present = self._scene.state.combatants.side_of
        if begun:
            speakers = {name for turn in begun for name in turn.speakers()}
            return tuple(name for name in present if name in waits and name not in speakers)
        if self._silent_turns(also=self._open):
            return tuple(
                name for name in present if name not in self._open and not self._scene.has(name, NO_TURN)
            )
        return ()

    def _silent_turns(self, also: Collection[str | None] = ()) -> set[str | None]:
        """Of those that had only rolled something, those still to come that will play themselves."""
        scene, is_reached = self._scene, self._round == self._last_round
        return {
            name
            for name in self._rolled
            if name
            and scene.is_present(name)
            and (name in also or scene.has(name, NO_TURN))
            and (
                not is_reached
                or (self._order.has_turn_left(scene, name) and name != scene.state.initiative.active)
            )
        }

    def _has_spoken(self) -> bool:
        """Whether the turn that is open had begun, so that passing it costs nobody a whole turn."""
        state = self._scene.state
        return state.initiative.active in self._spoke and not state.pending.question
