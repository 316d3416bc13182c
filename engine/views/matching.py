"""Bringing the players' state into line with what they may see of the game master's.

Each function shows only the difference. So a change that concerns a secret alone shows nothing, and
whatever stops being secret appears as it now stands.
"""

from msgspec.structs import replace

from ... import events as e
from ...events.text import plain
from ...events.vocabulary.base import Value
from ...events.vocabulary.effects import EndCause
from ..rules.conditions import DEAD
from .parts import public_part
from .view_state import ViewState


def match_presence(view: ViewState, name: str) -> None:
    """One who comes to the players' side, or goes from it, joins again with or without its sheet."""
    combatants = view.whole.combatants
    is_public = name in combatants.side_of and name not in combatants.secret
    if view.knows(name) and not (is_public and view.owns(name) == view.is_players(name)):
        view.show(e.Left(name))
    if is_public and not view.knows(name):
        _join(view, name)
    elif is_public and view.shown.combatants.side_of[name] != combatants.side_of[name]:
        view.show(e.SideChanged(name, combatants.side_of[name]))


def bare_entrant(name: str, side: str, group: str) -> e.Entrant:
    number = name.removeprefix(group).strip()
    return e.Entrant(name, side, group, int(number) if number.isdecimal() else 0)


def _join(view: ViewState, name: str) -> None:
    whole, is_own = view.whole, view.is_players(name)
    entrant = replace(
        bare_entrant(name, whole.combatants.side_of[name], whole.combatants.group_of[name]),
        at=whole.positions.at.get(name) if view.sees_place_of(name) else None,
        holding=tuple([view.thing(name, each) for each in whole.gear.holding[name]]),
        size=whole.combatants.sheets[name].size if whole.setting.core > 1 and not is_own else None,
        image=whole.combatants.images.get(name),
    )
    if is_own:
        carried, hp = whole.gear.carried[name], whole.health.hp[name]
        match_weapons(view, *carried)
        match_powers(view, *whole.powers.of.get(name, ()))
        entrant = replace(
            entrant,
            sheet=public_part(whole.combatants.sheets[name]),
            hp=hp,
            weapons=carried,
            ammo=whole.gear.ammo[name],
            powers=whole.powers.of.get(name, ()),
        )
    view.show(e.Joined(entrant))
    if name in whole.combatants.names and name not in whole.combatants.disguises.values():
        view.show(e.Renamed(name, whole.combatants.names[name]))
    if taken := whole.health.damage_taken[name]:
        view.show(e.HealthSet(name, entrant.hp, taken))
    for weapon in dict.fromkeys(entrant.weapons):
        if each := whole.gear.each.get((name, weapon)):
            view.show(e.AmmoChanged(name, weapon, sum(each), each))
        if wear := whole.gear.wear.get((name, weapon)):
            view.show(e.WeaponWorn(name, weapon, wear))
    for counter, left in whole.counters.left.get(name, {}).items() if is_own else ():
        view.show(e.CounterSet(name, counter, left, whole.counters.full[name][counter]))
    match_effects(view, name)


def match_seat(view: ViewState, name: str) -> None:
    """The count and the open turn of one who has been there for a while."""
    count, budget = view.whole.initiative.counts.get(name), view.whole.budgets.left.get(name)
    if view.owns(name) and count is not None and count != view.shown.initiative.counts.get(name):
        view.show(e.InitiativeSet(name, count))
    if view.knows(name) and budget is not None and name not in view.shown.budgets.left:
        view.show(e.TurnStarted(name, budget if view.owns(name) else {}))


def match_weapons(view: ViewState, *names: str) -> None:
    for name in names:
        weapon = view.whole.gear.weapons.get(name)
        if weapon and public_part(weapon) != view.shown.gear.weapons.get(name):
            view.show(e.WeaponDefined(public_part(weapon)))


def match_powers(view: ViewState, *names: str) -> None:
    for name in names:
        if (power := public_part(view.whole.powers.defined[name])) != view.shown.powers.defined.get(name):
            view.show(e.PowerDefined(power))


def match_place(view: ViewState, name: str) -> None:
    if view.knows(name):
        cell = view.whole.positions.at.get(name) if view.sees_place_of(name) else None
        if cell != view.shown.positions.at.get(name):
            view.show(e.Moved(name, "appeared" if cell else "vanished", cell))


def match_effects(view: ViewState, name: str, cause: EndCause = "lapsed") -> None:
    """Effects are told apart by what they say, because their ids would count the secret ones."""
    if not view.knows(name):
        return
    stale, new = list(view.shown.conditions.on(name)), []
    for effect in view.whole.conditions.on(name):
        if effect.listed and not effect.secret:
            effect = _public_effect(view, effect)
            if same := next((old for old in stale if _reading(old) == _reading(effect)), None):
                stale.remove(same)
            else:
                new.append(effect)
    for effect in new:
        if old := next((old for old in stale if _nature(old) == _nature(effect)), None):
            stale.remove(old)
            view.show(e.EffectChanged(name, old.id, effect.value, effect.expiry))
        else:
            view.show(e.EffectApplied(replace(effect, id=view.shown.conditions.last_id + 1)))
    for effect in stale:
        view.show(e.EffectEnded(name, effect.id, effect.kind, cause))


def public_status(view: ViewState, status: e.Status | e.Effect, is_own: bool) -> e.Status:
    """Another side's conditions show no figures, but for those that the game keeps a gauge of."""
    is_gauged = not status.label and any(gauge.name == status.kind for gauge in view.whole.setting.gauges)
    value = status.value if is_own or is_gauged else 0
    public = e.Status(status.kind, value, label=status.label)
    if not is_own:
        return public
    return replace(public, details=status.details, riders=status.riders, save_ends=status.save_ends)


def _public_effect(view: ViewState, effect: e.Effect) -> e.Effect:
    status = public_status(view, effect, view.owns(effect.bearer))
    return e.Effect(
        id=0,
        kind=status.kind,
        bearer=effect.bearer,
        step=view.cause,
        source=view.name(effect.source),
        target=view.name(effect.target),
        value=status.value,
        details=status.details,
        expiry=view.expiry(effect.expiry),
        derived=effect.derived,
        label=status.label,
        riders=status.riders,
        save_ends=status.save_ends,
    )


def _nature(effect: e.Effect) -> object:
    return effect.kind, effect.label, effect.details, effect.derived, effect.riders, effect.save_ends


def _reading(effect: e.Effect) -> object:
    return _nature(effect), effect.value, effect.expiry


def match_round(view: ViewState) -> None:
    """A round before the first, for a side that nobody knows of, does not take place."""
    now = view.whole.initiative
    surprise = view.side(now.surprise)
    if now.round is not None and now.round != view.shown.initiative.round and (now.round or surprise):
        view.show(e.RoundStarted(now.round, surprise))


def match_order(view: ViewState) -> None:
    now = view.whole.initiative
    if now.counts:
        order = tuple([name for name in now.order if view.knows(name) and not view.has(name, DEAD)])
    else:
        order = tuple([side for side in now.order if view.side(side)])
    if order != view.shown.initiative.order:
        view.show(e.OrderSet(order))


def match_turn(view: ViewState) -> None:
    """The order, and who is up. While a secret one is, the players see whoever was before."""
    now, shown = view.whole.initiative, view.shown.initiative
    match_order(view)
    if now.active is None:
        up: tuple[str | None, str | None] = None, None
    elif playing := view.name(now.active) or next(filter(view.knows, view.whole.budgets.left), None):
        up = playing, view.side(now.side)
    else:
        up = view.name(shown.active), view.side(shown.side)
    if up != (shown.active, shown.side):
        view.show(e.Activated(*up))


def known_sides(view: ViewState, listed: Value) -> tuple[str, ...]:
    known = {plain(side) for side in view.shown.combatants.sides} if listed else ()
    return tuple([side for side in listed if plain(side) in known]) if isinstance(listed, tuple) else ()


def match_course(view: ViewState) -> None:
    """As a step closes, so that it comes in one place whether or not a secret turn lay within the step."""
    whole, shown = view.whole.setting, view.shown.setting
    if (players := known_sides(view, whole.options.get("players"))) != shown.options.get("players", ()):
        view.show(e.OptionSet("players", players))
    match_round(view)
    match_turn(view)
    if shown.winner is None and (winner := view.side(whole.winner)):
        view.show(e.FightWon(winner, view.won_by or "ruling"))
