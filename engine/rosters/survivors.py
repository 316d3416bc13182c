"""Those who are left alive in an earlier fight, once they have got up and gathered their weapons."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from ...events import Action, Effect, Entrant, Event, LooseWeapon, Status, WeaponGained, WeaponLost
from ...events.store.places import Place
from ...events.text import Phrase
from ...events.vocabulary.base import Value
from ...projections.history import History
from .. import limits, registry
from ..errors import TEXT, input_error
from ..language.scope import RosterEntry
from ..language.writing import Written
from ..rules.conditions import DEAD, LYING, MOUNTED, UNSEEN
from ..rules.moments import AfterMove
from ..rules.records import to_data
from ..rules.ruleset import Ruleset
from ..rules.scene import Scene
from ..scenarios import Scenario
from .raw import some


def survivors_of(fight: Place) -> tuple[Scenario, list[Phrase]]:
    """Raises LogError or InputError."""
    with closing(fight.open()) as log:
        history = History(log)
        head = history.cursor().head
        state = history.state_at(head)
        events = [event for step in reversed(list(history.chain(head))) for event in step.events()]
    scene = Scene(state, registry.load(state.setting.rules))
    dead = [name for name in state.combatants.side_of if scene.has(name, DEAD)]
    alive = [name for name in state.combatants.side_of if name not in dead]
    if not alive:
        raise input_error("no-survivors", path=fight)
    lost = _recoverable(events, dead)
    entries = tuple(
        RosterEntry(_survivor(scene, name, [each.item for each in lost if each.owner == name]))
        for name in alive
    )

    notes: list[Phrase] = [TEXT("roster.dead", names=some(dead))] if dead else []
    health = state.health
    if tallied := [name for name in alive if health.hp[name] is None and health.damage_taken[name]]:
        notes.append(TEXT("roster.tallies", names=some([f"{n} ({health.damage_taken[n]})" for n in tallied])))
    if spent := [
        f"{entry.entrant.name} ({counter} {full - entry.entrant.spent[counter]}/{full})"
        for entry in entries
        for counter, full in entry.entrant.counters.items()
        if counter in entry.entrant.spent
    ]:
        notes.append(TEXT("roster.spent", counters=some(spent)))
    options, weapons, powers = _options(scene), state.gear.weapons, state.powers.defined
    return Scenario(scene.rules, options=options, weapons=weapons, entries=entries, powers=powers), notes


class _Lost(NamedTuple):
    owner: str
    item: LooseWeapon
    holder: str | None = None  # None while it lies on the ground


def _recoverable(events: Iterable[Event], dead: Collection[str]) -> list[_Lost]:
    """The weapons that lie on the ground, or that someone took who is now dead, with whose they were."""
    lost: list[_Lost] = []
    passing: tuple[int, _Lost] | None = None  # out of a hand in this step, and not onto the ground
    for event in events:
        if isinstance(event, WeaponLost):
            held = (each for each in lost if (each.holder, each.item.weapon) == (event.target, event.weapon))
            if earlier := next(held, None):
                lost.remove(earlier)
            gone = _Lost(
                earlier.owner if earlier else event.target, event.ground or LooseWeapon(event.weapon)
            )
            if event.ground:
                lost.append(gone)
            else:
                passing = event.step, gone
        elif isinstance(event, WeaponGained):
            found = next((each for each in lost if not each.holder and each.item == event.ground), None)
            if found:
                lost.remove(found)
            elif passing and (passing[0], passing[1].item.weapon) == (event.step, event.weapon):
                found = passing[1]
            if found and found.owner != event.target:
                lost.append(found._replace(holder=event.target))
    return [each for each in lost if each.holder is None or each.holder in dead]


def _options(scene: Scene) -> dict[str, Value]:
    """Those that the table has set. Those of the scene, such as objectives, stay behind."""
    usual = to_data(scene.rules.option_fields())
    options = {
        name: value
        for name, value in scene.state.setting.options.items()
        if value != usual.get(name) and name not in scene.rules.top_level_options
    }
    if isinstance(rolling := options.get("table_dice"), tuple):  # the renamed go on under their new names
        options["table_dice"] = tuple([_known_as(scene, name) for name in rolling])
    return options


def _known_as(scene: Scene, name: str) -> str:
    """To the players, or the next fight would unmask the disguised."""
    combatants = scene.state.combatants
    return combatants.disguises.get(name) or combatants.name_of(name)


def option_lines(options: Mapping[str, Value], rules: Ruleset) -> list[Phrase]:
    """The lines that set them."""
    return [Written(action, rules) for name, value in options.items() for action in _settings(name, value)]


def _settings(path: str, value: Value) -> Iterator[Action]:
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _settings(f"{path}.{key}", part)
    elif value != ():
        yield Action("option", subject=path, value=value)


def _survivor(scene: Scene, name: str, recovered: Sequence[LooseWeapon]) -> Entrant:
    state = scene.state
    carried, ammo = state.gear.carried[name], dict(state.gear.ammo[name])
    recovered = recovered[: limits.WEAPONS_CARRIED - len(carried)]
    for item in recovered:
        if state.gear.weapons[item.weapon].ammo:
            ammo[item.weapon] = ammo.get(item.weapon, 0) + (item.ammo or 0)
    regained = tuple([item.weapon for item in recovered])
    full, left = state.counters.full.get(name, {}), state.counters.left.get(name, {})
    known_as = _known_as(scene, name)
    return Entrant(
        name=known_as,
        side=state.combatants.side_of[name],
        group=state.combatants.group_of[name] if known_as == name else known_as,
        sheet=state.combatants.sheets[name],
        hp=state.health.hp[name],
        weapons=carried + regained,
        holding=state.gear.holding[name] or regained[:1],
        ammo=ammo,
        conditions=tuple(
            Status(effect.kind, effect.value, effect.details, effect.label, effect.secret, effect.riders)
            for effect in state.conditions.on(name)
            if _outlasts_fight(scene, effect)
        ),
        secret=name in state.combatants.secret,
        powers=state.powers.of.get(name, ()),
        counters=full,
        spent={counter: full[counter] - left[counter] for counter in full if left[counter] < full[counter]},
    )


def _outlasts_fight(scene: Scene, effect: Effect) -> bool:
    """Whether the game master could apply it anywhere: it needs no clock, no place and nobody else."""
    if (said := scene.rules.kind_of(effect).outlasts_fight) is not None:
        return said
    if effect.expiry or effect.save_ends or effect.derived or effect.target or not effect.listed:
        return False
    if effect.parent or effect.data:  # a status can say neither
        return False
    if effect.label:
        return True
    condition = scene.rules.kind_of(effect)
    heeds_moves = any(trigger.moment is AfterMove for trigger in condition.triggers())
    is_of_a_place = heeds_moves or any(trait in condition.traits for trait in (UNSEEN, LYING, MOUNTED))
    names_more = bool(effect.details) and not condition.takes  # such as the weapon that it aims
    return not (is_of_a_place or names_more)
