"""Initiative, rolled once; the surprise round; and turns that are delayed or given up to refocus."""

from collections.abc import Sequence

from ....events import (
    Action,
    Effect,
    Expiry,
    InitiativeSet,
    RoundEnded,
    RoundStarted,
    TurnDelayed,
    TurnSkipped,
    TurnStarted,
)
from ...common.course import end_turn
from ...rules import clock, effects
from ...rules.acting import set_budgets
from ...rules.checks import make
from ...rules.play import Play, actor_of
from ...rules.ruleset import TurnOrder
from ...rules.scene import Scene
from ...rules.units import DEAD, NO_TURN, OWN, verb
from .conditions import FlatFooted
from .economy import FREE, FULL, whole_turn
from .hooks import FIRST, Rule
from .order import (
    behind,
    count_of,
    initiative_check,
    initiative_modifier,
    is_seated,
    publish,
    seat_by_count,
    seat_in_order,
)
from .sheet import Options


class Delayed(Rule):
    """Its turn has come and is put off: to a lower count, or, with a value, until it steps in."""

    id = "delayed"
    listed = False

    def ended(self, play: Play, effect: Effect) -> None:
        if not play.is_present(effect.bearer):  # so that its turn does not come a second time
            clock.end_turn(play, effect.bearer)


class Refocused(Rule):
    id = "refocused"
    listed = False


class ByInitiative(TurnOrder):
    def start(self, play: Play, surprise: str | None) -> None:
        everyone = list(play.table.cast.side_of)
        _roll_initiative(play, everyone)
        play.emit(RoundStarted(0 if surprise else 1, surprise))
        _catch_flat_footed(play, everyone)
        _advance(play, may_change_round=surprise is not None)

    def next(self, play: Play, action: Action) -> None:
        for name in action.targets:
            if not _is_waiting(play, name):
                play.refuse("not-waiting", name=name)
        if active := play.table.initiative.active:
            clock.end_turn(play, active)
        _advance(play, stepping_in=action.target if action.targets else None)

    def joined(self, play: Play, names: Sequence[str]) -> None:
        _roll_initiative(play, names)
        slots, active = play.table.initiative.slots, play.table.initiative.active
        for name in names:
            if active is None or slots.index(name) < slots.index(active):
                play.emit(TurnSkipped(name))
        _catch_flat_footed(play, names)

    def left(self, play: Play, names: Sequence[str]) -> None:
        if (active := play.table.initiative.active) and active in names:
            clock.end_turn(play, active)
            _advance(play)

    def after_line(self, play: Play) -> None:
        order = play.table.initiative.order
        if any(is_seated(play, name) != (name in order) for name in play.touched):
            publish(play, play.table.initiative.slots)

    def is_up(self, scene: Scene, name: str) -> bool:
        return scene.table.initiative.active == name

    def has_turn_left(self, scene: Scene, name: str) -> bool:
        return scene.is_present(name) and _is_due(scene, name) and not scene.has(name, DEAD)

    def rounds(self, scene: Scene, count: int) -> Expiry:
        active = scene.table.initiative.active
        return Expiry("turn_start", active, count) if active else super().rounds(scene, count)


next_turn = verb("next", "[NAME]", None, OWN, needs_actor=True)(end_turn)


@verb("delay", "[N]", FREE, FIRST)
def delay(play: Play, action: Action) -> None:
    actor = actor_of(action)
    if actor != play.table.initiative.active or play.forced:  # a ruling ends no turn
        play.refuse("cannot-force", verb=play.verb_name("delay"))
    if action.number is not None:
        if action.number >= count_of(play, actor):
            play.refuse("delay-not-lower", name=actor, count=count_of(play, actor))
        seat_by_count(play, actor, action.number)
    play.emit(TurnDelayed(actor))
    effects.apply(play, actor, Delayed, value=int(action.number is None))
    _advance(play)


@verb("refocus", "", FULL, FIRST)
def refocus(play: Play, action: Action) -> None:
    set_budgets(play, actor_of(action), free=0)
    effects.ensure(play, actor_of(action), Refocused)


def _is_due(scene: Scene, name: str) -> bool:
    now, cast = scene.table.initiative, scene.table.cast
    return name not in now.done and now.surprise in (None, cast.side_of.get(name, cast.departed.get(name)))


def _is_waiting(scene: Scene, name: str) -> bool:
    delayed = scene.find(name, Delayed)
    return bool(delayed and delayed.value)


def _catch_flat_footed(play: Play, names: Sequence[str]) -> None:
    """Until their first turn of round 1 or later."""
    for name in names if play.options(Options).flat_footed_start else ():
        turns = 2 if play.table.initiative.round == 0 and _is_due(play, name) else 1
        effects.apply(play, name, FlatFooted, expiry=Expiry("turn_start", name, turns))


def _advance(play: Play, stepping_in: str | None = None, may_change_round: bool = True) -> None:
    """Goes on to the next who can act. If a whole round finds nobody, it stops at that round's end."""
    previous = play.table.initiative.active
    while True:
        due = [name for name in play.table.initiative.slots if _is_due(play, name)]
        name = stepping_in or next((n for n in due if not _is_waiting(play, n)), due[0] if due else None)
        stepping_in = None
        if name is None and not may_change_round:
            clock.activate(play, None)
            return
        if name is None:
            _change_round(play)
            may_change_round = False
        elif _give_turn(play, name, previous):
            return
        elif name in play.table.initiative.order:
            previous = name


def _give_turn(play: Play, name: str, previous: str | None) -> bool:
    """Returns whether it can act in it."""
    delayed = play.find(name, Delayed)
    if not delayed and (not play.is_present(name) or play.has(name, DEAD)):
        clock.pass_empty_place(play, name)
        return False
    if delayed:
        effects.end(play, delayed, "used")
        if delayed.value and previous and previous != name:
            behind(play, name, previous)
    clock.activate(play, name)
    play.emit(TurnStarted(name, whole_turn(play), resumed=delayed is not None))
    if not delayed:
        clock.turn_comes(play, name)
        clock.turn_begins(play, name)
    can_act = not play.has(name, NO_TURN)
    if not can_act:
        clock.end_turn(play, name)
    return can_act


def _change_round(play: Play) -> None:
    ended = play.table.initiative.round or 0
    clock.round_goes(play)
    play.emit(RoundEnded(ended))
    play.emit(RoundStarted(ended + 1))
    awaited = clock.awaited(play)
    publish(play, [name for name in play.table.initiative.slots if play.is_present(name) or name in awaited])
    refocused = [name for name in play.table.cast.side_of if play.find(name, Refocused)]
    for name in refocused:
        effects.end_all(play, name, Refocused, "used")
        play.emit(InitiativeSet(name, 20 + initiative_modifier(play, name)))
    seat_in_order(play, refocused)


def _roll_initiative(play: Play, names: Sequence[str]) -> None:
    for name in names:
        play.emit(InitiativeSet(name, make(play, initiative_check(play, name)).total))
    seat_in_order(play, names)
