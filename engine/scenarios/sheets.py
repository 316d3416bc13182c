"""From a written sheet to a combatant that can join."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import attrs
from msgspec.structs import replace

from ...events import Entrant, Sheet, Status, Weapon
from ...events.wording import plain
from ...projections.parts.cast import Cast
from ...projections.table import Table
from .. import limits
from ..errors import did_you_mean, refusal
from ..lines import grammar
from ..lines.actions import misfit
from ..lines.reader import Reader
from ..lines.scope import Recruit, Scope
from ..lines.statuses import read_status
from ..lines.vocabulary import spellings_of
from ..rules.ruleset import Ruleset
from ..rules.scene import ABILITIES
from .convert import converter_for
from .faults import Faults, faulty
from .forms import SheetForm

_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,5})")


def read_sheet(raw: object, rules: Ruleset, weapons: Mapping[str, Weapon]) -> Recruit:
    """A sheet as a scenario has it. Raises Faulty with all that is wrong."""
    faults = Faults()
    form, own = converter_for(rules).forms(raw, faults, SheetForm, rules.sheet_fields)
    conditions = []
    for place, text in enumerate(form.conditions, 1):
        with faults.at("conditions", f"[{place}]"):
            conditions.append(read_condition(text, rules))
    sheet = Sheet(
        max_hp=form.max_hp or form.hp,
        defence=form.defence,
        attack=form.attack,
        size=form.size,
        abilities=dict.fromkeys(ABILITIES, 10) | form.abilities,
        modifiers=form.modifiers,
        skills=form.skills,
        traits=attrs.asdict(own, recurse=False),
    )
    hp = form.max_hp if form.hp is None else form.hp
    entrant = Entrant(
        form.name,
        form.side,
        form.name,
        0,
        sheet,
        hp,
        form.at,
        conditions=tuple(conditions),
        secret=form.secret,
    )
    with faults.at("hp"):
        require_sound_health(hp, sheet.max_hp)
    with faults.at():
        entrant = armed(entrant, form.weapons, form.holding, form.ammo, rules, weapons)
    faults.raise_any()
    return Recruit(entrant, form.count)


def require_sound_health(hp: int | None, full: int | None) -> None:
    if hp is not None and full is not None and (full < 1 or hp > full):
        raise faulty("health", hp=hp, full=full)


def armed(
    entrant: Entrant,
    carried: Sequence[str],
    holding: Sequence[str] | None,
    ammo: Mapping[str, int],
    rules: Ruleset,
    known: Mapping[str, Weapon],
) -> Entrant:
    """With these weapons: the first in hand and all loaded, unless `holding` and `ammo` say otherwise."""
    faults = Faults()
    if len(carried) > limits.WEAPONS_CARRIED:
        raise refusal("too-many-weapons", limit=limits.WEAPONS_CARRIED)
    ids = {}
    for name in dict.fromkeys([*carried, *(holding or ()), *ammo]):
        with faults.at("weapons"):
            ids[name] = weapon_id(name, rules, known)
    faults.raise_any()
    own = [ids[name] for name in carried]
    held = own[:1] if holding is None else [ids[name] for name in holding]
    own += (Counter(held) - Counter(own)).elements()  # what is held is carried
    full = {name: rounds * own.count(name) for name in own if (rounds := known[name].ammo)}
    with faults.at("holding"):
        require_hands_for(held, known)
    for name, rounds in ammo.items():
        with faults.at("ammo", name):
            if ids[name] not in full or rounds > full[ids[name]]:
                raise faulty("ammo", most=full.get(ids[name], 0))
    faults.raise_any()
    loaded = full | {ids[name]: rounds for name, rounds in ammo.items()}
    return replace(entrant, weapons=tuple(own), holding=tuple(held), ammo=loaded)


def require_hands_for(held: Iterable[str], known: Mapping[str, Weapon]) -> None:
    if sum(known[name].hands for name in held) > 2:
        raise refusal("more-than-two-hands")


def weapon_id(name: str, rules: Ruleset, known: Mapping[str, Weapon]) -> str:
    if found := next((weapon for weapon in known if plain(weapon) == plain(name)), None):
        return found
    raise refusal(
        "unknown-weapon", word=name, guess=did_you_mean(name, spellings_of(rules.text, "weapon", known))
    )


def read_condition(text: str, rules: Ruleset) -> Status:
    reader = Reader(text, Scope(Table(), rules))
    try:
        status = read_status(reader)
        secret = reader.keyword("secret") is not None
        if status is None or not reader.is_done:
            raise grammar.Mismatch
    except grammar.Mismatch:
        raise misfit(reader, grammar.Usage(rules.text, "apply", "NAME STATUS")) from None
    return replace(status, secret=secret)


def christen(recruits: Iterable[Recruit], cast: Cast, promised: Iterable[Entrant] = ()) -> list[Entrant]:
    """The combatants that these recruits join as: numbered where need be, and on sides as first spelled."""
    taken = {name.casefold() for name in cast.side_of} | {entrant.name.casefold() for entrant in promised}
    used = {name.casefold() for name in cast.group_of} | taken
    groups = {group.casefold(): group for group in cast.numbers}
    highest = Counter(cast.numbers)
    for entrant in promised:
        highest[entrant.group] = max(highest[entrant.group], entrant.number)
    sides = {plain(side): side for side in cast.sides}
    entrants: list[Entrant] = []
    for entrant, count in recruits:
        if len(cast.side_of) + len(entrants) + count > limits.COMBATANTS:
            raise refusal("too-many-combatants", limit=limits.COMBATANTS)
        numbered = _NUMBERED.fullmatch(entrant.name)
        group, wanted = (numbered[1], int(numbered[2])) if numbered else (entrant.name, 0)
        group = groups.setdefault(group.casefold(), group)
        is_free = entrant.name.casefold() not in (used if wanted else taken) and (
            wanted or not highest[group]
        )
        side = sides.setdefault(plain(entrant.side), entrant.side)
        for copy in range(count):
            number = wanted if is_free and count == 1 else max(highest[group], group.casefold() in taken) + 1
            highest[group] = max(highest[group], number)
            name = f"{group} {number}" if number else group
            taken.add(name.casefold())
            used.add(name.casefold())
            at = None if copy else entrant.at  # the others are put beside the first
            entrants.append(replace(entrant, name=name, side=side, group=group, number=number, at=at))
    return entrants
