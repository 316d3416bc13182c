"""How a power's condition is laid on someone, and the ways in which it ends early or grows worse."""

from functools import partial

from attrs import evolve, frozen
from msgspec.structs import replace

from ....engine.rules import (
    AfterAttack,
    AfterDamage,
    Contents,
    EffectHolds,
    Play,
    Rule,
    Scene,
    effects,
    from_data,
    id_of,
    on,
    to_data,
)
from ....events import Effect, Expiry, Power, Save, Status
from ..power_fields import traits_of
from .moments import Cast

_OUTLASTING = ("prone", "dead", "exhaustion", "stable", "burning")  # they end in their own ways


@frozen
class Hold:
    """The data of an effect that a power has caused."""

    spell: int | None = None  # its level
    magical: bool = False
    breaks: tuple[str, ...] = ()
    worsens: tuple[str, ...] = ()
    worse_repeats: bool = False


@frozen
class Origin:
    """One use of a power, as far as its conditions need to know."""

    user: str
    hold: Hold
    sustainer: int | None = None  # the effect with which they end
    rounds: int | None = None  # else how long they last


def hold_of(effect: Effect) -> Hold:
    return from_data(effect.data, Hold)


def condition_named(scene: Scene, spelled: str) -> str | None:
    return id_of(scene.rules.text, "condition", spelled, scene.rules.conditions)


def lay(
    play: Play, part: Power, target: str, origin: Origin, save: Save | None, parent: int | None
) -> Effect | None:
    """`save` is the one that the target has failed; `parent`, an effect that this one ends with."""
    status, traits = part.status, traits_of(part)
    assert status is not None
    if status.kind in _OUTLASTING and not (status.label or traits.until or part.expiry):
        is_new = status.kind == "exhaustion" or not play.find(target, play.rules.conditions[status.kind])
        return effects.apply_status(play, target, status, source=origin.user) if is_new else None
    if save and (traits.repeats or traits.worsens):
        status = replace(status, save_ends=save)
    if save and traits.escape:
        status = replace(status, value=save.dc)
    hold = evolve(origin.hold, breaks=traits.breaks, worsens=traits.worsens, worse_repeats=traits.repeats)
    expiry = None if parent else _expiry(play, part, target, origin)
    fields = {"source": origin.user, "parent": parent or origin.sustainer, "data": to_data(hold)}
    return effects.apply_status(play, target, status, expiry, **fields)


def _expiry(scene: Scene, part: Power, target: str, origin: Origin) -> Expiry | None:
    traits = traits_of(part)
    if traits.until == "turn-ends":
        return effects.until_this_turn_ends(scene)
    if traits.until:
        whose, _, when = traits.until.partition("-")
        until = effects.until_next_turn_of if when == "starts" else effects.until_end_of_next_turn_of
        return until(origin.user if whose == "user" else target)
    if part.expiry:
        return effects.expiry_for(scene, part.expiry)
    rounds = None if origin.sustainer else traits.rounds or origin.rounds
    return scene.rules.turns.rounds(scene, rounds) if rounds else None


def _broken_by(scene: Scene, name: str | None, cause: str) -> list[Effect]:
    borne = scene.state.conditions.on(name) if name else ()
    return [effect for effect in borne if effect.listed and effect.data and cause in hold_of(effect).breaks]


def _break(play: Play, name: str | None, cause: str) -> None:
    for effect in _broken_by(play, name, cause):
        effects.end(play, effect)


class Fragile(Rule):
    @on(AfterDamage)
    def jolt(self, play: Play, moment: AfterDamage) -> None:
        if moment.amount:
            _break(play, moment.subject, "damage")
            _break(play, moment.source, "hostility")

    @on(AfterAttack)
    def show_its_hand(self, play: Play, moment: AfterAttack) -> None:
        _break(play, moment.subject, "hostility")

    @on(Cast, when=lambda _, __, cast: cast.is_spell)
    def speak_up(self, play: Play, moment: Cast) -> None:
        """The spell itself still gains by what it ends."""
        for effect in _broken_by(play, moment.subject, "hostility"):
            play.afterwards(partial(effects.end, play, effect))

    @on(EffectHolds)
    def worsen(self, play: Play, moment: EffectHolds) -> None:
        effect, hold = moment.effect, hold_of(moment.effect)
        fields = {"source": effect.source, "parent": effect.parent, "data": to_data(evolve(hold, worsens=()))}
        for kind in filter(None, (condition_named(play, spelled) for spelled in hold.worsens)):
            status = Status(kind, save_ends=effect.save_ends if hold.worse_repeats else None)
            effects.apply_status(play, effect.bearer, status, effect.expiry, **fields)
        if hold.worsens:
            effects.end(play, effect, "replaced")


CONTENTS: Contents = (Fragile,)
