"""Beginning, changing and ending effects."""

from typing import Any

from ...events import Effect, EffectApplied, EffectChanged, EffectEnded, Expiry, Status
from ...events.vocabulary.effects import EndCause
from .conditions import Condition
from .moments import BeforeEffect, EffectEnd, EffectStart
from .play import Play
from .records import to_data
from .scene import Scene


def until_next_turn_of(name: str) -> Expiry:
    return Expiry("turn_start", name, 1)


def until_end_of_next_turn_of(name: str) -> Expiry:
    return Expiry("turn_end", name, 1)


def until_this_turn_ends(scene: Scene) -> Expiry:
    """Whoever's it is."""
    active = scene.state.initiative.active
    return Expiry("turn_end", active, 0) if active else UNTIL_ROUND_ENDS


UNTIL_ROUND_ENDS = Expiry("round_end", None, 1)


def _repelled_by(scene: Scene, bearer: str, kind: type[Condition]) -> str | None:
    return scene.announce(BeforeEffect(bearer, kind.id)).repelled_by


def require_applicable(scene: Scene, bearer: str, kind: type[Condition]) -> None:
    """For a condition that a line asks for by name, where `apply` would pass over it in silence."""
    if guard := _repelled_by(scene, bearer, kind):
        names = {"guard": scene.condition_name(guard), "condition": scene.condition_name(kind.id)}
        scene.refuse("repelled", name=bearer, **names)


def apply(play: Play, bearer: str, kind: type[Condition], **fields: Any) -> Effect | None:
    """Gives the bearer the condition, with any further fields of `Effect`, unless something repels it."""
    if kind.id not in play.rules.conditions:
        raise LookupError(f"the condition {kind.id} is not among the game's contents")
    if _repelled_by(play, bearer, kind):
        return None
    return _begin(play, kind=kind.id, bearer=bearer, listed=kind.listed, **fields)


def ensure(play: Play, bearer: str, kind: type[Condition], **fields: Any) -> None:
    """As `apply`, unless the bearer already has it for good."""
    if not any(effect.expiry is None for effect in play.find_all(bearer, kind)):
        apply(play, bearer, kind, **fields)


def apply_status(
    play: Play, bearer: str, status: Status, expiry: Expiry | None = None, **fields: Any
) -> Effect | None:
    """Applies what the game master, a sheet or a power names."""
    fields |= {"value": status.value, "details": status.details, "secret": status.secret, "expiry": expiry}
    fields |= {"riders": status.riders, "save_ends": status.save_ends}
    if status.label:
        return _begin(play, kind=status.kind, bearer=bearer, label=True, **fields)
    return apply(play, bearer, play.rules.conditions[status.kind], **fields)


def expiry_for(scene: Scene, said: Expiry | None) -> Expiry | None:
    """What a line's or a power's duration comes to at this point."""
    if said and said.of is None:
        return scene.rules.turns.rounds(scene, said.left) if said.left else UNTIL_ROUND_ENDS
    if said and not scene.is_present(said.of):
        scene.refuse("not-in-fight", name=said.of)
    return said


def _begin(play: Play, **fields: Any) -> Effect:
    if fields.get("data") is not None:  # a plain dict may hold floats, or lists that come back as tuples
        fields["data"] = to_data(fields["data"])
    effect = Effect(id=play.state.conditions.last_id + 1, step=play.step, **fields)
    play.emit(EffectApplied(effect))
    play.announce(EffectStart(effect))
    if effect.listed:
        play.changed(effect.bearer)
    return effect


def end(play: Play, effect: Effect, cause: EndCause = "lapsed") -> None:
    """Ending one effect can end others, so one that has already gone is passed over."""
    if play.current(effect):
        play.emit(EffectEnded(effect.bearer, effect.id, effect.kind, cause))
        wind_up(play, effect)
        if effect.listed:
            play.changed(effect.bearer)


def wind_up(play: Play, ended: Effect) -> None:
    """What follows from an effect's being gone. Those that it sustained go with it, oldest first."""
    play.announce(EffectEnd(ended))
    if ended.id in play.state.conditions.parents:
        children = (effect for effect in play.state.conditions.all() if effect.parent == ended.id)
        for child in sorted(children, key=lambda effect: effect.id):
            end(play, child)


def end_all(play: Play, bearer: str, kind: type[Condition], cause: EndCause = "lapsed") -> None:
    for effect in play.find_all(bearer, kind):
        end(play, effect, cause)


def set_value(play: Play, effect: Effect, value: int) -> None:
    play.emit(EffectChanged(effect.bearer, effect.id, value, effect.expiry))


def count_up(play: Play, bearer: str, kind: type[Condition], target: str) -> None:
    """Adds one to a tally that the bearer keeps about a target."""
    if tally := play.find(bearer, kind, target):
        set_value(play, tally, tally.value + 1)
    else:
        apply(play, bearer, kind, target=target, value=1)


def derive(play: Play, bearer: str, kind: type[Condition], holds: bool, secret: bool = False) -> None:
    """Keeps a derived condition on exactly while it holds. One that the game master applied is its own."""
    applied = play.find_all(bearer, kind)
    existing = next((effect for effect in applied if effect.derived), None) if applied else None
    if existing and (not holds or existing.secret != secret):
        end(play, existing)
        existing = None
    if holds and not existing:
        apply(play, bearer, kind, derived=True, secret=secret)
