"""Bringing the players' table into line with what they may see of the game master's.

Each function shows only the difference. So a change that concerns a secret alone shows nothing, and
whatever stops being secret appears as it now stands.
"""

from msgspec.structs import replace

from ... import events as e
from ...engine.rules.units import DEAD
from ...events.vocabulary.base import Value
from ...events.vocabulary.effects import EndCause
from ...events.wording import plain
from .sight import Sight


def match_presence(sight: Sight, name: str) -> None:
    """One who comes to the players' side, or goes from it, joins again with or without its sheet."""
    cast = sight.whole.cast
    is_public = name in cast.side_of and name not in cast.secret
    if sight.knows(name) and not (is_public and sight.owns(name) == sight.is_players(name)):
        sight.show(e.Left(name))
    if is_public and not sight.knows(name):
        _join(sight, name)
    elif is_public and sight.shown.cast.side_of[name] != cast.side_of[name]:
        sight.show(e.SideChanged(name, cast.side_of[name]))


def bare_entrant(name: str, side: str, group: str) -> e.Entrant:
    number = name.removeprefix(group).strip()
    return e.Entrant(name, side, group, int(number) if number.isdecimal() else 0)


def _join(sight: Sight, name: str) -> None:
    whole, is_own = sight.whole, sight.is_players(name)
    entrant = replace(
        bare_entrant(name, whole.cast.side_of[name], whole.cast.group_of[name]),
        at=whole.positions.at.get(name) if sight.sees_place_of(name) else None,
        holding=whole.gear.holding[name],
    )
    if is_own:
        carried, hp = whole.gear.carried[name], whole.health.hp[name]
        match_weapons(sight, *carried)
        entrant = replace(
            entrant, sheet=whole.cast.sheets[name], hp=hp, weapons=carried, ammo=whole.gear.ammo[name]
        )
    sight.show(e.Joined(entrant))
    if taken := whole.health.damage_taken[name]:
        sight.show(e.HealthSet(name, entrant.hp, taken))
    for weapon in dict.fromkeys(entrant.weapons):
        if wear := whole.gear.wear.get((name, weapon)):
            sight.show(e.WeaponWorn(name, weapon, wear))
    match_effects(sight, name)


def match_seat(sight: Sight, name: str) -> None:
    """The count and the open turn of one who has been there for a while."""
    count, budget = sight.whole.initiative.counts.get(name), sight.whole.budgets.left.get(name)
    if sight.owns(name) and count is not None and count != sight.shown.initiative.counts.get(name):
        sight.show(e.InitiativeSet(name, count))
    if sight.knows(name) and budget is not None and name not in sight.shown.budgets.left:
        sight.show(e.TurnStarted(name, budget if sight.owns(name) else {}))


def match_weapons(sight: Sight, *names: str) -> None:
    for name in names:
        if (weapon := sight.whole.gear.weapons.get(name)) and weapon != sight.shown.gear.weapons.get(name):
            sight.show(e.WeaponDefined(weapon))


def match_place(sight: Sight, name: str) -> None:
    if sight.knows(name):
        cell = sight.whole.positions.at.get(name) if sight.sees_place_of(name) else None
        if cell != sight.shown.positions.at.get(name):
            sight.show(e.Moved(name, "appeared" if cell else "vanished", cell))


def match_effects(sight: Sight, name: str, cause: EndCause = "lapsed") -> None:
    """Effects are told apart by what they say, because their ids would count the secret ones."""
    if not sight.knows(name):
        return
    stale, new = list(sight.shown.conditions.on(name)), []
    for effect in sight.whole.conditions.on(name):
        if effect.listed and not effect.secret:
            effect = _public_effect(sight, effect)
            if same := next((old for old in stale if _reading(old) == _reading(effect)), None):
                stale.remove(same)
            else:
                new.append(effect)
    for effect in new:
        if old := next((old for old in stale if _nature(old) == _nature(effect)), None):
            stale.remove(old)
            sight.show(e.EffectChanged(name, old.id, effect.value, effect.expiry))
        else:
            sight.show(e.EffectApplied(replace(effect, id=sight.shown.conditions.last_id + 1)))
    for effect in stale:
        sight.show(e.EffectEnded(name, effect.id, effect.kind, cause))


def public_status(sight: Sight, status: e.Status | e.Effect, is_own: bool) -> e.Status:
    """Another side's conditions show no figures, but for those that the game keeps a gauge of."""
    is_gauged = not status.label and any(gauge.name == status.kind for gauge in sight.whole.setting.gauges)
    value = status.value if is_own or is_gauged else 0
    return e.Status(status.kind, value, status.details if is_own else (), status.label)


def _public_effect(sight: Sight, effect: e.Effect) -> e.Effect:
    status = public_status(sight, effect, sight.owns(effect.bearer))
    return e.Effect(
        id=0,
        kind=status.kind,
        bearer=effect.bearer,
        step=sight.cause,
        source=sight.name(effect.source),
        target=sight.name(effect.target),
        value=status.value,
        details=status.details,
        expiry=sight.expiry(effect.expiry),
        derived=effect.derived,
        label=status.label,
    )


def _nature(effect: e.Effect) -> object:
    return effect.kind, effect.label, effect.details, effect.derived


def _reading(effect: e.Effect) -> object:
    return _nature(effect), effect.value, effect.expiry


def match_round(sight: Sight) -> None:
    """A round before the first, for a side that nobody knows of, does not take place."""
    now = sight.whole.initiative
    surprise = sight.side(now.surprise)
    if now.round is not None and now.round != sight.shown.initiative.round and (now.round or surprise):
        sight.show(e.RoundStarted(now.round, surprise))


def match_order(sight: Sight) -> None:
    now = sight.whole.initiative
    if now.counts:
        order = tuple([name for name in now.order if sight.knows(name) and not sight.has(name, DEAD)])
    else:
        order = tuple([side for side in now.order if sight.side(side)])
    if order != sight.shown.initiative.order:
        sight.show(e.OrderSet(order))


def match_turn(sight: Sight) -> None:
    """The order, and who is up. While a secret one is, the players see whoever was before."""
    now, shown = sight.whole.initiative, sight.shown.initiative
    match_order(sight)
    if now.active is None:
        up: tuple[str | None, str | None] = None, None
    elif playing := sight.name(now.active) or next(filter(sight.knows, sight.whole.budgets.left), None):
        up = playing, sight.side(now.side)
    else:
        up = sight.name(shown.active), sight.side(shown.side)
    if up != (shown.active, shown.side):
        sight.show(e.Activated(*up))


def known_sides(sight: Sight, listed: Value) -> tuple[str, ...]:
    known = {plain(side) for side in sight.shown.cast.sides} if listed else ()
    return tuple([side for side in listed if plain(side) in known]) if isinstance(listed, tuple) else ()


def match_course(sight: Sight) -> None:
    """As a step closes, so that it comes in one place whether or not a secret turn lay within the step."""
    whole, shown = sight.whole.setting, sight.shown.setting
    if (players := known_sides(sight, whole.options.get("players"))) != shown.options.get("players", ()):
        sight.show(e.OptionSet("players", players))
    match_round(sight)
    match_turn(sight)
    if shown.winner is None and (winner := sight.side(whole.winner)):
        sight.show(e.FightWon(winner, sight.won_by or "ruling"))
