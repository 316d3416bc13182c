"""The allow-list: what each type of event shows the players. A type that is not here shows nothing.

Every entry builds its event anew from the fields that it names, so a field added later stays unseen too.
It is called once the game master's table has taken the event.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from ... import events as e
from ...engine.rules.units import UNSEEN
from . import PLAYERS_ID, matching, rolls
from .sight import Sight

Entry = TypeVar("Entry", bound=Callable[[Sight, Any], None])
ALLOWED: dict[type[e.Event], Callable[[Sight, Any], None]] = {
    e.Rolled: rolls.show_roll,
    e.Asked: rolls.show_question,
}


def allows(*kinds: type[e.Event]) -> Callable[[Entry], Entry]:
    def enter(entry: Entry) -> Entry:
        ALLOWED.update(dict.fromkeys(kinds, entry))
        return entry

    return enter


def _plainly(kind: type[e.Event], *fields: str, when: Callable[[Sight, Any], bool] | None = None) -> None:
    """These fields as they are, if the condition holds."""

    @allows(kind)
    def show(sight: Sight, event: e.Event) -> None:
        if when is None or when(sight, event):
            sight.show(kind(**{field: getattr(event, field) for field in fields}))


def _target_is_own(sight: Sight, event: Any) -> bool:
    return sight.owns(event.target)


def _actor_is_known(sight: Sight, event: Any) -> bool:
    return sight.knows(event.actor)


_plainly(e.SeedCommitted, "algorithm", "commitment")
_plainly(e.SeedRevealed, "commitment", "seed")
_plainly(e.MapLaid, "board")
_plainly(e.DistanceSet, "length")
_plainly(e.FightEnded)
_plainly(e.Noted, "text", when=lambda _, note: not note.secret)
_plainly(e.RoundEnded, "round", when=lambda sight, ended: ended.round == sight.shown.initiative.round)
_plainly(e.TurnEnded, "actor", when=_actor_is_known)
_plainly(e.TurnDelayed, "actor", when=_actor_is_known)
_plainly(e.TurnSkipped, "actor", when=_actor_is_known)
_plainly(e.BudgetChanged, "actor", "left", when=lambda sight, event: sight.owns(event.actor))
_plainly(e.HandsChanged, "target", "holding", when=lambda sight, event: sight.knows(event.target))
_plainly(e.InitiativeSet, "target", "initiative", when=_target_is_own)
_plainly(e.HealthSet, "target", "hp", "damage_taken", when=_target_is_own)
_plainly(e.SheetChanged, "target", "field", "value", "sheet", when=_target_is_own)
_plainly(e.AmmoChanged, "target", "weapon", "ammo", when=_target_is_own)
_plainly(e.WeaponWorn, "target", "weapon", "wear", when=_target_is_own)
_plainly(
    e.Resolved,
    *("rule", "outcome", "success", "actor", "target", "length", "cell"),
    when=lambda sight, verdict: sight.knows_all(verdict.actor, verdict.target),
)


@allows(e.FightOpened)
def _opened(sight: Sight, event: e.FightOpened) -> None:
    # The fight's random id stays behind: it is what keeps anyone from testing guesses against a seal.
    own_id = PLAYERS_ID + event.commitment[:24]
    sight.show(
        e.FightOpened(
            format=event.format,
            id=own_id,
            title=event.title,
            rules=event.rules,
            revision=event.revision,
            unit=event.unit,
            gauges=event.gauges,
            algorithm=event.algorithm,
            commitment=event.commitment,
            chosen=event.chosen,
        )
    )


def is_house_rule(value: object) -> bool:
    """An option that holds a list or a table, as `table_dice` does, may name anyone."""
    return isinstance(value, bool | int | str)


@allows(e.OptionSet)
def _option_set(sight: Sight, event: e.OptionSet) -> None:
    if event.option == "players":
        _recast(sight, *sight.shown.cast.side_of)
    elif is_house_rule(event.value):
        sight.show(e.OptionSet(event.option, event.value))


@allows(e.Joined)
def _joined(sight: Sight, event: e.Joined) -> None:
    entrant = event.entrant
    conditions = [
        sight.rules.conditions.get(status.kind) for status in entrant.conditions if not status.label
    ]
    if any(condition and UNSEEN in condition.traits for condition in conditions):
        sight.arriving_unseen.add(entrant.name)
    matching.match_presence(sight, entrant.name)


@allows(e.Left, e.Concealed, e.SideChanged)
def _cast_changed(sight: Sight, event: e.Left | e.Concealed | e.SideChanged) -> None:
    _recast(sight, event.target)


@allows(e.Revealed)
def _revealed(sight: Sight, event: e.Revealed) -> None:
    _recast(sight, event.target)
    matching.match_turn(sight)


def _recast(sight: Sight, *names: str) -> None:
    for name in names:
        matching.match_presence(sight, name)
    if sight.events:
        matching.match_round(sight)
        for name in names:
            matching.match_seat(sight, name)
        for name in sight.shown.cast.side_of:  # an effect may last until the turn of one of them
            matching.match_effects(sight, name)


@allows(e.RoundStarted)
def _round_started(sight: Sight, event: e.RoundStarted) -> None:
    matching.match_round(sight)


@allows(e.Activated)
def _activated(sight: Sight, event: e.Activated) -> None:
    if sight.knows(event.actor):
        matching.match_turn(sight)


@allows(e.TurnStarted)
def _turn_started(sight: Sight, event: e.TurnStarted) -> None:
    if sight.knows(event.actor):
        matching.match_order(sight)
        if event.actor == sight.whole.initiative.active:
            matching.match_turn(sight)
        sight.show(e.TurnStarted(event.actor, event.budget if sight.owns(event.actor) else {}, event.resumed))


@allows(e.FightWon)
def _won(sight: Sight, event: e.FightWon) -> None:
    sight.won_by = event.objective  # shown as the step closes


@allows(e.Moved)
def _moved(sight: Sight, event: e.Moved) -> None:
    if sight.knows(event.target) and sight.sees_place_of(event.target):
        sight.show(e.Moved(event.target, event.manner, event.to, event.length, event.path))


@allows(e.Damaged)
def _damaged(sight: Sight, event: e.Damaged) -> None:
    if sight.knows(event.target):
        is_own = sight.owns(event.target)
        sight.show(
            e.Damaged(
                target=event.target,
                source=sight.name(event.source),
                amount=event.amount,
                hp=event.hp if is_own else None,
                rule=event.rule,
                damage_type=event.damage_type,
                changes=rolls.public_modifiers(event.changes) if is_own else (),
                absorbed=event.absorbed if is_own else 0,
            )
        )


@allows(e.Healed)
def _healed(sight: Sight, event: e.Healed) -> None:
    if sight.knows(event.target):
        hp = event.hp if sight.owns(event.target) else None
        sight.show(e.Healed(event.target, event.amount, hp, event.rule))


@allows(e.EffectApplied, e.EffectChanged, e.EffectEnded)
def _effects_changed(sight: Sight, event: e.EffectApplied | e.EffectChanged | e.EffectEnded) -> None:
    bearer = event.effect.bearer if isinstance(event, e.EffectApplied) else event.bearer
    matching.match_effects(sight, bearer, event.cause if isinstance(event, e.EffectEnded) else "lapsed")
    matching.match_place(sight, bearer)


@allows(e.WeaponDefined)
def _weapon_defined(sight: Sight, event: e.WeaponDefined) -> None:
    if event.weapon.name in sight.shown.gear.weapons:
        matching.match_weapons(sight, event.weapon.name)


@allows(e.WeaponGained)
def _weapon_gained(sight: Sight, event: e.WeaponGained) -> None:
    lying = None
    if event.ground:
        forms = (e.LooseWeapon(event.weapon, event.ground.at), e.LooseWeapon(event.weapon))
        lying = next((form for form in forms if form in sight.shown.gear.ground), None)
    if sight.owns(event.target):
        matching.match_weapons(sight, event.weapon)
    if sight.owns(event.target) or (
        lying and sight.knows(event.target) and sight.sees_place_of(event.target)
    ):
        sight.show(e.WeaponGained(event.target, event.weapon, lying))


@allows(e.WeaponLost)
def _weapon_lost(sight: Sight, event: e.WeaponLost) -> None:
    if not sight.knows(event.target):
        return
    lying = None
    if event.ground:
        lying = e.LooseWeapon(event.weapon, event.ground.at if sight.sees_place_of(event.target) else None)
    if lying or event.weapon in sight.shown.gear.carried[event.target]:
        sight.show(e.WeaponLost(event.target, event.weapon, lying))
