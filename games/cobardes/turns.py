"""Whose turn comes next: by initiative, with a surprise round, late arrivals and delayed turns."""

from collections.abc import Sequence

from ...engine.rules import clock, effects
from ...engine.rules.conditions import NO_TURN
from ...engine.rules.play import Play
from ...engine.rules.ruleset import TurnOrder
from ...engine.rules.scene import Scene
from ...events import (
    Action,
    Effect,
    Expiry,
    InitiativeSet,
    RoundEnded,
    RoundStarted,
    TurnSkipped,
    TurnStarted,
)
from .conditions import FlatFooted
from .economy import is_surprise_round, whole_turn
from .hooks import Rule
from .order import initiative_modifier, is_seated, publish, roll_initiative, seat_behind, seat_in_order
from .sheet import Options

WAITS = 1
REFOCUSED_ROLL = 20


class Delayed(Rule):
    """Its turn has come and is put off: to a lower count, or, with the value `WAITS`, until it steps in."""

    id = "delayed"
    listed = False

    def ended(self, play: Play, effect: Effect) -> None:
        if not is_seated(play, effect.bearer):  # it has lost the turn, which must not come a second time
            clock.end_turn(play, effect.bearer)

    def bearer_changed(self, play: Play, effect: Effect) -> None:
        if not is_seated(play, effect.bearer):
            effects.end(play, effect)


class Refocused(Rule):
    id = "refocused"
    listed = False


class ByInitiative(TurnOrder):
    def start(self, play: Play, surprise: str | None) -> None:
        everyone = list(play.state.combatants.side_of)
        roll_initiative(play, everyone)
        play.emit(RoundStarted(0 if surprise else 1, surprise))
        _catch_flat_footed(play, everyone)
        advance(play, may_change_round=surprise is not None)

    def next(self, play: Play, action: Action) -> None:
        stepping_in = action.target if action.targets else None
        if stepping_in and not _is_waiting(play, stepping_in):
            play.refuse("not-waiting", name=stepping_in)
        if active := play.state.initiative.active:
            clock.end_turn(play, active)
        advance(play, stepping_in)

    def joined(self, play: Play, names: Sequence[str]) -> None:
        roll_initiative(play, names)
        slots, active = play.state.initiative.slots, play.state.initiative.active
        for name in names:
            if active is None or slots.index(name) < slots.index(active):
                play.emit(TurnSkipped(name))
        _catch_flat_footed(play, names)

    def left(self, play: Play, names: Sequence[str]) -> None:
        if (active := play.state.initiative.active) and active in names:
            clock.end_turn(play, active)
            advance(play)

    def after_line(self, play: Play) -> None:
        order = play.state.initiative.order
        if any(is_seated(play, name) != (name in order) for name in play.touched):
            publish(play, play.state.initiative.slots)

    def has_turn_left(self, scene: Scene, name: str) -> bool:
        return is_seated(scene, name) and _is_due(scene, name)

    def rounds(self, scene: Scene, count: int) -> Expiry:
        active = scene.state.initiative.active
        return Expiry("turn_start", active, count) if active else super().rounds(scene, count)


def advance(play: Play, stepping_in: str | None = None, may_change_round: bool = True) -> None:
    """Goes on to the next who can act. While nobody can, it goes round the state once and stops."""
    previous = play.state.initiative.active
    passed: set[str] = set()
    while True:
        name, stepping_in = stepping_in or _next_due(play), None
        if name is None and may_change_round:
            _change_round(play)
            may_change_round = False
        elif name is None or (name in passed and _nobody_can_act(play)):
            clock.activate(play, None)
            return
        elif _give_turn(play, name, previous):
            return
        else:
            passed.add(name)
            previous = name if is_seated(play, name) else previous


def _is_due(scene: Scene, name: str) -> bool:
    """Whether its turn is still to come in this round."""
    now, combatants = scene.state.initiative, scene.state.combatants
    side = combatants.side_of.get(name, combatants.departed.get(name))
    return name not in now.done and now.surprise in (None, side)


def _is_waiting(scene: Scene, name: str) -> bool:
    delayed = scene.find(name, Delayed)
    return delayed is not None and delayed.value == WAITS


def _next_due(scene: Scene) -> str | None:
    """Those who wait go when all the others have."""
    due = [name for name in scene.state.initiative.slots if _is_due(scene, name)]
    first_waiting = due[0] if due else None
    return next((name for name in due if not _is_waiting(scene, name)), first_waiting)


def _nobody_can_act(scene: Scene) -> bool:
    return all(scene.has(name, NO_TURN) for name in scene.state.combatants.side_of)


def _give_turn(play: Play, name: str, previous: str | None) -> bool:
    """Returns whether it can act in it."""
    if not is_seated(play, name):
        clock.pass_empty_place(play, name)
        return False
    if _is_waiting(play, name) and previous and previous != name:
        seat_behind(play, name, previous)
    resumed = play.find(name, Delayed) is not None
    effects.end_all(play, name, Delayed, "used")
    clock.activate(play, name)
    play.emit(TurnStarted(name, whole_turn(play), resumed))
    if not resumed:
        clock.turn_comes(play, name)
        clock.turn_begins(play, name)
    if play.has(name, NO_TURN):
        clock.end_turn(play, name)
        return False
    return True


def _change_round(play: Play) -> None:
    ended = play.state.initiative.round or 0
    clock.round_goes(play)
    play.emit(RoundEnded(ended))
    play.emit(RoundStarted(ended + 1))
    awaited = clock.awaited(play)
    publish(play, [name for name in play.state.initiative.slots if play.is_present(name) or name in awaited])
    _seat_the_refocused(play)


def _seat_the_refocused(play: Play) -> None:
    refocused = [name for name in play.state.combatants.side_of if play.find(name, Refocused)]
    for name in refocused:
        effects.end_all(play, name, Refocused, "used")
    living = [name for name in refocused if is_seated(play, name)]
    for name in living:
        play.emit(InitiativeSet(name, REFOCUSED_ROLL + initiative_modifier(play, name)))
    seat_in_order(play, living)


def _catch_flat_footed(play: Play, names: Sequence[str]) -> None:
    """Until their first turn of round 1 or later."""
    if not play.options(Options).flat_footed_start:
        return
    for name in names:
        turns = 2 if is_surprise_round(play) and _is_due(play, name) else 1
        effects.apply(play, name, FlatFooted, expiry=Expiry("turn_start", name, turns))
