"""What the start and end of turns and rounds do to effects."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec.structs import replace

from ...events import Activated, Effect, EffectChanged, Expiry, OrderSet, TurnEnded, TurnSkipped
from . import effects
from .moments import EffectExpiry, TurnEnd, TurnStart
from .play import Play


def turn_comes(play: Play, name: str) -> None:
    """Counts down what waits for this turn, and ends what lasted until it."""
    _count_down(play, _timed_by(play, name))


def turn_begins(play: Play, name: str) -> None:
    play.announce(TurnStart(name))


def end_turn(play: Play, name: str) -> None:
    play.announce(TurnEnd(name))
    _turn_goes(play, name)
    play.emit(TurnEnded(name))


def pass_empty_place(play: Play, name: str) -> None:
    """The turn of one who is dead or gone would have come, so the effects that count on it still do."""
    turn_comes(play, name)
    _turn_goes(play, name)
    play.emit(TurnSkipped(name))


def round_goes(play: Play) -> None:
    _count_down(play, [(effect, expiry) for effect, expiry in _timed(play) if expiry.at == "round_end"])


def awaited(play: Play) -> list[str]:
    """Those on whose turns some effect counts."""
    return list(dict.fromkeys(expiry.of for _, expiry in _timed(play) if expiry.of))


def activate(play: Play, name: str | None, side: str | None = None) -> None:
    if (name, side) != (play.state.initiative.active, play.state.initiative.side):
        play.emit(Activated(name, side))


def set_order(play: Play, order: tuple[str, ...], slots: tuple[str, ...] | None = None) -> None:
    slots = None if slots == order else slots
    if (order, slots or order) != (play.state.initiative.order, play.state.initiative.slots):
        play.emit(OrderSet(order, slots))


def _timed(play: Play) -> list[tuple[Effect, Expiry]]:
    return _oldest_first(play.state.conditions.all())


def _timed_by(play: Play, name: str) -> list[tuple[Effect, Expiry]]:
    """Those that count on its turns."""
    conditions = play.state.conditions
    borne = [effect for bearer in conditions.timed_by.get(name, ()) for effect in conditions.on(bearer)]
    return _oldest_first([each for each in borne if each.expiry and each.expiry.of == name]) if borne else []


def _oldest_first(some: Iterable[Effect]) -> list[tuple[Effect, Expiry]]:
    return [(effect, effect.expiry) for effect in sorted(some, key=attrgetter("id")) if effect.expiry]


def _turn_goes(play: Play, name: str) -> None:
    timed = _timed_by(play, name)
    _expire(play, [effect for effect, expiry in timed if expiry == Expiry("turn_end", name, 0)])


def _count_down(play: Play, timed: list[tuple[Effect, Expiry]]) -> None:
    due = []
    for effect, expiry in timed:
        if expiry.left == 1 and expiry.at != "turn_end":
            due.append(effect)
        elif expiry.left:
            play.emit(
                EffectChanged(effect.bearer, effect.id, effect.value, replace(expiry, left=expiry.left - 1))
            )
    _expire(play, due)


def _expire(play: Play, due: list[Effect]) -> None:
    for effect in due:
        effects.end(play, effect, "expired")
    for effect in due:
        play.announce(EffectExpiry(effect))
