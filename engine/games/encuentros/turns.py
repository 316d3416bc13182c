"""Leaders roll for their sides each round, and a side's members take their turns in any order."""

from collections.abc import Sequence

from ....events import Action, RoundEnded, RoundStarted, TurnStarted
from ...rules import clock
from ...rules.checks import make, rank
from ...rules.play import Play
from ...rules.ruleset import TurnOrder
from ...rules.scene import Scene
from ...rules.units import DEAD, NO_TURN
from . import objectives, opening
from .economy import whole_turn
from .hooks import ACTIVE
from .rolls import check_of
from .sheet import Options, fields_of
from .vitality import regenerate


class BySides(TurnOrder):
    def start(self, play: Play, surprise: str | None) -> None:
        opening.settle_distance(play)
        _begin_round(play, 1, surprise)
        _hand_over(play, None, may_change_round=False)

    def next(self, play: Play, action: Action) -> None:
        side = play.table.initiative.side
        if action.actor and not play.has(action.actor, DEAD):
            open_turn(play, action.actor)
        if side and play.options(Options).group_moves:
            _begin_all(play, side)
        _close_turns(play)
        _hand_over(play, side, may_change_round=True)

    def joined(self, play: Play, names: Sequence[str]) -> None:
        """A newcomer is simply one more member: it acts if its side's turn is not over."""

    def left(self, play: Play, names: Sequence[str]) -> None:
        if play.table.initiative.active in names and not play.table.budgets.left:
            _hand_over(play, play.table.initiative.side, may_change_round=True)

    def after_line(self, play: Play) -> None:
        now, open_turns = play.table.initiative, play.table.budgets.left
        clock.set_order(
            play, tuple(side for side in now.order if side in play.table.cast.sides or side == now.side)
        )
        if now.side is None:
            return
        able = _first_able(play, now.side)
        if len(open_turns) == 1:
            clock.activate(play, next(iter(open_turns)), now.side)
        elif able or (open_turns and now.active not in open_turns):
            clock.activate(play, able or next(iter(open_turns)), now.side)
        # Otherwise the last of its side went down before its turn began, and stays active until `next`.

    def is_up(self, scene: Scene, name: str) -> bool:
        now = scene.table.initiative
        if name == now.active or name in scene.table.budgets.left:
            return True
        return (
            self.has_turn_left(scene, name) and scene.side(name) == now.side and not scene.has(name, NO_TURN)
        )

    def has_turn_left(self, scene: Scene, name: str) -> bool:
        now = scene.table.initiative
        to_come = now.order[now.order.index(now.side) :] if now.side else ()
        return (
            super().has_turn_left(scene, name) and scene.side(name) in to_come and not scene.has(name, DEAD)
        )


def open_turn(play: Play, name: str) -> None:
    """Begins its turn if that has not begun, which ends the open one unless the side moves as a group."""
    now = play.table.initiative
    if name in play.table.budgets.left:
        return
    if name in now.done:
        play.refuse("turn-is-over", name=name)
    if play.side(name) != now.side and name != now.active:
        play.refuse("not-your-turn", name=name)
    if not play.options(Options).group_moves:
        _close_turns(play)
        clock.activate(play, name, now.side)
    _begin_turn(play, name)


def _begin_turn(play: Play, name: str) -> None:
    clock.turn_comes(play, name)
    play.emit(TurnStarted(name, whole_turn(play, name)))
    regenerate(play, name)
    clock.turn_begins(play, name)


def _close_turns(play: Play) -> None:
    for name in list(play.table.budgets.left):
        clock.end_turn(play, name)


def _yet_to_play(scene: Scene, side: str) -> list[str]:
    done = scene.table.initiative.done
    return [
        name
        for name in scene.table.cast.sides.get(side, ())
        if name not in done and not scene.has(name, DEAD)
    ]


def _first_able(scene: Scene, side: str) -> str | None:
    done, members = scene.table.initiative.done, scene.table.cast.sides.get(side, ())
    return next((name for name in members if name not in done and not scene.has(name, NO_TURN)), None)


def _begin_all(play: Play, side: str) -> None:
    for name in _yet_to_play(play, side):
        if name not in play.table.budgets.left:
            _begin_turn(play, name)


def _hand_over(play: Play, side: str | None, may_change_round: bool) -> None:
    """Goes on, from the side that is playing, to the next who can act; at most into one new round."""
    order = play.table.initiative.order
    to_play = order[order.index(side) :] if side else () if may_change_round else order
    for playing in to_play:
        if playing != side and play.options(Options).group_moves:
            _begin_all(play, playing)
        if able := _first_able(play, playing):
            clock.activate(play, able, playing)
            return
        _close_turns(play)
        for name in _yet_to_play(play, playing):  # those who cannot take a turn have theirs by themselves
            _begin_turn(play, name)
            clock.end_turn(play, name)
    if may_change_round:
        _change_round(play)
        _hand_over(play, None, may_change_round=False)
    else:
        clock.activate(play, None)


def _change_round(play: Play) -> None:
    ended = play.table.initiative.round or 0
    for name in clock.awaited(play):
        if name not in play.table.initiative.done and (not play.is_present(name) or play.has(name, DEAD)):
            clock.pass_empty_place(play, name)
    clock.round_goes(play)
    objectives.check_positions(play)
    play.emit(RoundEnded(ended))
    _begin_round(play, ended + 1, None)


def _begin_round(play: Play, number: int, surprise: str | None) -> None:
    play.emit(RoundStarted(number, surprise))
    sides = [side for side in play.table.cast.sides if side != surprise]
    rolls = not surprise or len(sides) > 1
    callers = [caller for side in sides if rolls and (caller := _caller(play, side))]
    results = [make(play, check_of(play, caller, "cha", ACTIVE, purpose="initiative")) for caller in callers]
    ranked = [play.side(result.check.roller or "") for result in rank(play, results)]
    clock.set_order(
        play, (*([surprise] if surprise else []), *ranked, *(side for side in sides if side not in ranked))
    )
    if surprise:
        opening.give_surprise(play, surprise)


def _caller(scene: Scene, side: str) -> str | None:
    """A leader who is able, or else the able member with the best CHA."""
    able = [name for name in scene.table.cast.sides[side] if not scene.has(name, NO_TURN)]
    leaders = [name for name in able if fields_of(scene, name).leader]
    return max(leaders or able, key=lambda name: scene.ability(name, "cha"), default=None)
