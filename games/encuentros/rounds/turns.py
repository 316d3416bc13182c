"""Sides play in the order of the round, and a side's members take their turns in any order."""

from collections.abc import Iterable, Sequence
from itertools import filterfalse

from ....engine.rules import DEAD, TIE_BREAK, Condition, Contents, Play, Scene, TurnOrder, clock, effects
from ....events import Action, RoundEnded, RoundStarted, TurnStarted
from ..economy import has_open_turn, whole_turn
from ..hands import require_no_component
from ..revisions import is_first_revision
from ..sheet import Options
from ..tags import is_able
from ..vitality import POISON
from . import initiative, objectives, opening
from .initiative import INITIATIVE


class Postponed(Condition):
    """A correction has put its side's turn behind it, and it still has its own to come."""

    id = "postponed"
    listed = False


class BySides(TurnOrder):
    timed_rolls = (POISON,)  # a turn begins with its first action
    side_rolls = (INITIATIVE, TIE_BREAK)

    def start(self, play: Play, surprise: str | None) -> None:
        opening.settle_distance(play)
        _begin_round(play, 1, surprise)

    def next(self, play: Play, action: Action) -> None:
        require_no_component(play, action)
        side = play.state.initiative.side
        if side and _moves_as_group(play):
            _begin_together(play, _yet_to_finish(play, side))
        elif action.actor and is_able(play, action.actor):
            open_turn(play, action.actor)
        _end_open_turns(play)
        _play_on(play)

    def joined(self, play: Play, names: Sequence[str]) -> None:
        """A newcomer is one more member of its side. A new side is not in the order until the next round."""
        opening.give_surprise(play, names)

    def left(self, play: Play, names: Sequence[str]) -> None:
        if play.state.initiative.active in names:
            _play_on(play)

    def after_line(self, play: Play) -> None:
        now, sides = play.state.initiative, play.state.combatants.sides
        clock.set_order(play, tuple(side for side in now.order if side in sides or side == now.side))
        if now.side:
            clock.activate(play, _who_is_up(play, now.side), now.side)

    def is_up(self, scene: Scene, name: str) -> bool:
        now = scene.state.initiative
        if name == now.active or has_open_turn(scene, name):
            return True
        return self.has_turn_left(scene, name) and scene.side(name) == now.side and is_able(scene, name)

    def has_turn_left(self, scene: Scene, name: str) -> bool:
        if not super().has_turn_left(scene, name) or scene.has(name, DEAD):
            return False
        return scene.side(name) in _sides_to_play(scene)

    def whose_turn(self, scene: Scene) -> str | None:
        return scene.state.initiative.side

    def is_to_come(self, scene: Scene, turn: str) -> bool:
        return turn in _sides_to_play(scene)

    def has_gone_by(self, scene: Scene, turn: str) -> bool:
        return turn in scene.state.initiative.order and not self.is_to_come(scene, turn)


# Who is up


def _moves_as_group(scene: Scene) -> bool:
    return scene.options(Options).group_moves


def _sides_to_play(scene: Scene) -> Sequence[str]:
    """The side that is playing, any earlier one that is owed a postponed turn, and those after it."""
    now = scene.state.initiative
    if now.side is None:
        return ()
    place = now.order.index(now.side)
    owed = [
        side
        for side in now.order[:place]
        if any(scene.find(name, Postponed) for name in _yet_to_finish(scene, side))
    ]
    return (now.side, *owed, *now.order[place + 1 :])


def _yet_to_finish(scene: Scene, side: str) -> list[str]:
    """The living members whose turn is open or still to come, as listed."""
    return [name for name in _not_done(scene, side) if not scene.has(name, DEAD)]


def _not_done(scene: Scene, side: str) -> list[str]:
    """The same, with the dead."""
    members, done = scene.state.combatants.sides.get(side, ()), scene.state.initiative.done
    return list(filterfalse(done.__contains__, members))


def _first_able(scene: Scene, members: Iterable[str]) -> str | None:
    done = scene.state.initiative.done
    return next((name for name in filterfalse(done.__contains__, members) if is_able(scene, name)), None)


def _can_anyone_act(scene: Scene) -> bool:
    return any(is_able(scene, name) for name in scene.state.combatants.side_of)


def _who_is_up(play: Play, side: str) -> str | None:
    """The one whose turn is open, or else the first able member who has had none."""
    active = play.state.initiative.active
    is_in_its_turn = active is not None and has_open_turn(play, active)
    if is_in_its_turn and not _moves_as_group(play):
        return active
    members = play.state.combatants.sides.get(side, ())
    if able := _first_able(play, sorted(members, key=play.is_postponed) if play.rescheduling else members):
        return able
    if not is_in_its_turn and not _can_anyone_act(play):
        return None
    # The side has nobody able left, but only `next` hands over.
    return active or next(iter(_yet_to_finish(play, side)), None)


# Turns


def open_turn(play: Play, name: str) -> None:
    """Begins its turn if that has not begun, which ends the open one unless the side moves as a group."""
    now = play.state.initiative
    if has_open_turn(play, name):
        return
    if name in now.done:
        play.refuse("turn-is-over", name=name)
    if play.side(name) != now.side and name != now.active:
        play.refuse("not-your-turn", name=name)
    if not _moves_as_group(play):
        _end_open_turns(play)
        clock.activate(play, name, now.side)
    _begin_turn(play, name)


def _begin_turn(play: Play, name: str) -> None:
    clock.turn_comes(play, name)
    play.emit(TurnStarted(name, whole_turn(play, name)))
    clock.turn_begins(play, name)


def _begin_together(play: Play, members: Sequence[str]) -> None:
    """Opens all of a side's turns. A turn that revives its owner is lost, as it would be on its own."""
    for name in members:
        if not has_open_turn(play, name):
            was_able = is_able(play, name)
            _begin_turn(play, name)
            if is_able(play, name) and not was_able:
                clock.end_turn(play, name)


def _end_open_turns(play: Play) -> None:
    for name in list(play.state.budgets.left):
        clock.end_turn(play, name)


def _pass_lost_turns(play: Play, members: Sequence[str]) -> str | None:
    """Those who cannot take a turn have theirs by themselves. Returns one whom that has left able, if any."""
    _end_open_turns(play)
    for name in [
        name for name in members if name not in play.state.initiative.done and not play.has(name, DEAD)
    ]:
        if is_able(play, name):
            return name
        _begin_turn(play, name)
        clock.end_turn(play, name)
    return None


def _hand_over(play: Play, sides: Sequence[str]) -> bool:
    """Goes through these sides as far as the first member who can act. False if there is none."""
    passed_over: list[str] = []
    for side in sides:
        members = _not_done(play, side)
        postponed = _postponed(play, _yet_to_finish(play, side)) if play.rescheduling else []
        if _give_to(
            play, side, [name for name in members if name not in postponed] if postponed else members
        ):
            for name in passed_over:
                effects.end_all(play, name, Postponed, "replaced")
                effects.apply(play, name, Postponed, expiry=effects.UNTIL_ROUND_ENDS)
            return True
        passed_over += postponed
    owed = dict.fromkeys(map(play.side, passed_over))
    return any(_give_to(play, side, _yet_to_finish(play, side)) for side in owed)


def _postponed(play: Play, members: Sequence[str]) -> list[str]:
    """A side that moves as a group waits whole, or not at all."""
    postponed = [name for name in members if play.is_postponed(name)]
    if postponed and _moves_as_group(play) and not is_first_revision(play):
        return [] if _first_able(play, (name for name in members if name not in postponed)) else postponed
    return postponed


def _give_to(play: Play, side: str, members: Sequence[str]) -> bool:
    if _moves_as_group(play):
        members = [name for name in members if not play.has(name, DEAD)]
        _begin_together(play, members)
    if able := _first_able(play, members) or _pass_lost_turns(play, members):
        clock.activate(play, able, side)
    return able is not None


def _play_on(play: Play) -> None:
    """To the next one who can act, in this round or else in a new one."""
    if not _hand_over(play, _sides_to_play(play)):
        ended = play.state.initiative.round or 0
        _end_round(play, ended)
        _begin_round(play, ended + 1)


# Rounds


def _begin_round(play: Play, number: int, surprising: str | None = None) -> None:
    play.emit(RoundStarted(number, surprising))
    order = initiative.order_of_sides(play, surprising)
    clock.set_order(play, order)
    opening.give_surprise(play, play.state.combatants.side_of)
    if not _can_anyone_act(play):  # the round waits for `next`, so that the game master can step in
        clock.activate(play, None, order[0] if order else None)
    elif not _hand_over(play, order):  # all who could were felled as their turns began
        clock.activate(play, None, order[-1])


def _end_round(play: Play, number: int) -> None:
    for name in clock.awaited(play):
        is_dead_or_gone = not play.is_present(name) or play.has(name, DEAD)
        if is_dead_or_gone and name not in play.state.initiative.done:
            clock.pass_empty_place(play, name)
    clock.round_goes(play)
    objectives.check_positions(play)
    play.emit(RoundEnded(number))


CONTENTS: Contents = (Postponed,)
