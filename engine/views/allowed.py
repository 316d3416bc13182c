"""The allow-list: what each type of event shows the players. A type that is not here shows nothing.

Every entry builds its event anew from the fields that it names, so a field added later stays unseen too;
`parts.py` does the same for the values inside. An entry is called once the whole state has taken the event.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from ... import events as e
from ..rules.conditions import UNSEEN
from ..rules.health import TemporaryHealth
from . import matching, rolls
from .parts import public_part, public_value
from .view import PLAYERS_ID, UNEXPLAINED
from .view_state import ViewState

Handler = TypeVar("Handler", bound=Callable[[ViewState, Any], None])
ALLOWED: dict[type[e.Event], Callable[[ViewState, Any], None]] = {
    e.Rolled: rolls.show_roll,
    e.Asked: rolls.show_question,
}


def allows(*kinds: type[e.Event]) -> Callable[[Handler], Handler]:
    def enter(entry: Handler) -> Handler:
        ALLOWED.update(dict.fromkeys(kinds, entry))
        return entry

    return enter


def _plainly(kind: type[e.Event], *fields: str, when: Callable[[ViewState, Any], bool] | None = None) -> None:
    """These fields as they are, if the condition holds."""

    @allows(kind)
    def show(view: ViewState, event: e.Event) -> None:
        if when is None or when(view, event):
            view.show(kind(**{field: public_value(getattr(event, field)) for field in fields}))


def _target_is_own(view: ViewState, event: Any) -> bool:
    return view.owns(event.target)


def _is_new_count(view: ViewState, event: e.InitiativeSet) -> bool:
    """Taking the same count again would show that a secret turn lay between."""
    is_same = view.shown.initiative.counts.get(event.target) == event.initiative
    return view.owns(event.target) and not (is_same and view.whole.setting.core > 1)


def _actor_is_known(view: ViewState, event: Any) -> bool:
    return view.knows(event.actor)


_plainly(e.SeedCommitted, "algorithm", "commitment")
_plainly(e.SeedRevealed, "commitment", "seed")
_plainly(e.MapLaid, "board")
_plainly(e.MapRemoved)
_plainly(e.MapImageSet, "image")
_plainly(e.GroundPainted, "ground", "start", "end")
_plainly(e.WallsChanged, "built", "removed")
_plainly(e.DoorsSet, "doors")
_plainly(e.AreaCovered, "actor", "cells", when=lambda view, event: view.knows_all(event.actor))
_plainly(e.DistanceSet, "length")
_plainly(e.FightEnded)
_plainly(e.Noted, "text", when=lambda _, note: not note.secret)
_plainly(e.RoundEnded, "round", when=lambda view, ended: ended.round == view.shown.initiative.round)
_plainly(e.TurnEnded, "actor", when=_actor_is_known)
_plainly(e.TurnDelayed, "actor", when=_actor_is_known)
_plainly(e.TurnSkipped, "actor", when=_actor_is_known)
_plainly(e.BudgetChanged, "actor", "left", when=lambda view, event: view.owns(event.actor))
_plainly(e.InitiativeSet, "target", "initiative", when=_is_new_count)
_plainly(e.HealthSet, "target", "hp", "damage_taken", when=_target_is_own)
_plainly(e.Renamed, "target", "name", when=lambda view, event: view.knows(event.target))
_plainly(e.CounterSet, "target", "counter", "left", "full", when=_target_is_own)
_plainly(e.PowerLost, "target", "power", when=_target_is_own)
_plainly(e.AmmoChanged, "target", "weapon", "ammo", "each", when=_target_is_own)
_plainly(e.WeaponWorn, "target", "weapon", "wear", when=_target_is_own)


@allows(e.HandsChanged)
def _hands_changed(view: ViewState, event: e.HandsChanged) -> None:
    if view.knows(event.target):
        view.show(e.HandsChanged(event.target, tuple([view.thing(event.target, x) for x in event.holding])))


@allows(e.SheetChanged)
def _sheet_changed(view: ViewState, event: e.SheetChanged) -> None:
    if view.owns(event.target):
        view.show(e.SheetChanged(event.target, event.field, event.value, public_part(event.sheet)))
    elif view.knows(event.target) and event.field == "size" and view.whole.setting.core > 1:
        view.show(e.Resized(event.target, event.sheet.size))


@allows(e.Resolved)
def _resolved(view: ViewState, event: e.Resolved) -> None:
    if view.knows_all(event.actor, event.target) and event.rule not in view.secret_words(event.actor):
        is_plain = event.outcome not in view.secret_words(event.target)
        outcome = event.outcome if is_plain else "success" if event.success else "failure"
        view.show(
            e.Resolved(
                event.rule, outcome, event.success, event.actor, event.target, event.length, event.cell
            )
        )


@allows(e.FightOpened)
def _opened(view: ViewState, event: e.FightOpened) -> None:
    # The fight's random id stays behind: it is what keeps anyone from testing guesses against a seal.
    own_id = PLAYERS_ID + (event.players_id or event.commitment[:24])
    view.show(
        e.FightOpened(
            format=event.format,
            id=own_id,
            title=event.title,
            rules=event.rules,
            revision=event.revision,
            unit=public_part(event.unit),
            gauges=tuple(map(public_part, event.gauges)),
            algorithm=event.algorithm,
            commitment=event.commitment,
            chosen=event.chosen,
        )
    )


def is_house_rule(value: object) -> bool:
    """An option that holds a list or a state, as `table_dice` does, may name anyone."""
    return isinstance(value, bool | int | str)


@allows(e.OptionSet)
def _option_set(view: ViewState, event: e.OptionSet) -> None:
    if event.option == "players":
        _recast(view, *view.shown.combatants.side_of)
    elif is_house_rule(event.value):
        view.show(e.OptionSet(event.option, event.value))


@allows(e.Joined)
def _joined(view: ViewState, event: e.Joined) -> None:
    entrant = event.entrant
    conditions = [view.rules.conditions.get(status.kind) for status in entrant.conditions if not status.label]
    if any(condition and UNSEEN in condition.traits for condition in conditions):
        view.arriving_unseen.add(entrant.name)
    matching.match_presence(view, entrant.name)


@allows(e.Left, e.Concealed, e.SideChanged)
def _cast_changed(view: ViewState, event: e.Left | e.Concealed | e.SideChanged) -> None:
    _recast(view, event.target)


@allows(e.Revealed)
def _revealed(view: ViewState, event: e.Revealed) -> None:
    _recast(view, event.target)
    matching.match_turn(view)


def _recast(view: ViewState, *names: str) -> None:
    for name in names:
        matching.match_presence(view, name)
    if view.events:
        matching.match_round(view)
        for name in names:
            matching.match_seat(view, name)
        for name in view.shown.combatants.side_of:  # an effect may last until the turn of one of them
            matching.match_effects(view, name)


@allows(e.RoundStarted)
def _round_started(view: ViewState, event: e.RoundStarted) -> None:
    matching.match_round(view)


@allows(e.Activated)
def _activated(view: ViewState, event: e.Activated) -> None:
    if view.knows(event.actor):
        matching.match_turn(view)


@allows(e.TurnStarted)
def _turn_started(view: ViewState, event: e.TurnStarted) -> None:
    if view.knows(event.actor):
        matching.match_order(view)
        if event.actor == view.whole.initiative.active:
            matching.match_turn(view)
        view.show(e.TurnStarted(event.actor, event.budget if view.owns(event.actor) else {}, event.resumed))


@allows(e.FightWon)
def _won(view: ViewState, event: e.FightWon) -> None:
    view.won_by = event.objective  # shown as the step closes


@allows(e.Moved)
def _moved(view: ViewState, event: e.Moved) -> None:
    if view.knows(event.target) and view.sees_place_of(event.target):
        view.show(e.Moved(event.target, event.manner, event.to, event.length, event.path))


@allows(e.Damaged)
def _damaged(view: ViewState, event: e.Damaged) -> None:
    if not view.knows(event.target):
        return
    is_own, secret = view.owns(event.target), view.secret_words(event.target)
    unseen = event.absorbed if TemporaryHealth.id in secret else 0
    changes = [change for change in event.changes if change.source not in secret]
    view.show(
        e.Damaged(
            target=event.target,
            source=view.name(event.source),
            amount=event.amount - unseen,
            hp=event.hp if is_own else None,
            rule=UNEXPLAINED.verb if event.rule in secret else event.rule,
            damage_type=None if event.rule in secret else event.damage_type,
            changes=rolls.public_modifiers(changes) if is_own else (),
            absorbed=event.absorbed - unseen if is_own else 0,
        )
    )


@allows(e.Healed)
def _healed(view: ViewState, event: e.Healed) -> None:
    if view.knows(event.target):
        hp = event.hp if view.owns(event.target) else None
        rule = UNEXPLAINED.verb if event.rule in view.secret_words(event.target) else event.rule
        view.show(e.Healed(event.target, event.amount, hp, rule))


@allows(e.EffectApplied, e.EffectChanged, e.EffectEnded)
def _effects_changed(view: ViewState, event: e.EffectApplied | e.EffectChanged | e.EffectEnded) -> None:
    bearer = event.effect.bearer if isinstance(event, e.EffectApplied) else event.bearer
    matching.match_effects(view, bearer, event.cause if isinstance(event, e.EffectEnded) else "lapsed")
    matching.match_place(view, bearer)


@allows(e.WeaponDefined)
def _weapon_defined(view: ViewState, event: e.WeaponDefined) -> None:
    if event.weapon.name in view.shown.gear.weapons:
        matching.match_weapons(view, event.weapon.name)


@allows(e.PowerDefined)
def _power_defined(view: ViewState, event: e.PowerDefined) -> None:
    if event.power.name in view.shown.powers.defined:
        matching.match_powers(view, event.power.name)


@allows(e.PowerGained)
def _power_gained(view: ViewState, event: e.PowerGained) -> None:
    if view.owns(event.target):
        matching.match_powers(view, event.power)
        view.show(e.PowerGained(event.target, event.power))


@allows(e.WeaponGained)
def _weapon_gained(view: ViewState, event: e.WeaponGained) -> None:
    lying = None
    if event.ground:
        forms = (e.LooseWeapon(event.weapon, event.ground.at), e.LooseWeapon(event.weapon))
        lying = next((form for form in forms if form in view.shown.gear.ground), None)
    if view.owns(event.target):
        matching.match_weapons(view, event.weapon)
    if view.owns(event.target) or (lying and view.knows(event.target) and view.sees_place_of(event.target)):
        view.show(e.WeaponGained(event.target, event.weapon, lying))


@allows(e.WeaponLost)
def _weapon_lost(view: ViewState, event: e.WeaponLost) -> None:
    if not view.knows(event.target):
        return
    lying = None
    if event.ground:
        lying = e.LooseWeapon(event.weapon, event.ground.at if view.sees_place_of(event.target) else None)
    if lying or event.weapon in view.shown.gear.carried[event.target]:
        view.show(e.WeaponLost(event.target, event.weapon, lying))
