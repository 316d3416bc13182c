"""Weapons from scenarios and from a game's catalogue."""

import tomllib
from collections.abc import Mapping
from functools import cache

import attrs
from msgspec.structs import replace

from ...events import Weapon
from ..rules.records import field_types, to_data, to_value
from ..rules.ruleset import Ruleset
from .convert import converter_for
from .forms import WeaponForm
from .validation import Faults


def read_weapon(name: str, raw: object, rules: Ruleset) -> Weapon:
    """Raises ValidationError."""
    converter, faults = converter_for(rules), Faults()
    form, own = converter.forms(raw, faults, WeaponForm, rules.weapon_fields)
    common = attrs.asdict(form)
    with faults.at("kind"):
        if form.kind or not faults.found:  # else it is missing, which has been said
            common["kind"] = converter.word(form.kind, rules.weapon_kinds)
    faults.raise_any()
    return Weapon(name, damage_type=common.pop("type"), traits=to_data(own), **common)


@cache
def catalogue_of(rules: Ruleset) -> Mapping[str, Weapon]:
    path = rules.folder / "weapons.toml"
    raws = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return {name: read_weapon(name, raw, rules) for name, raw in raws.items()}


def changed_weapon(weapon: Weapon, raw: object, rules: Ruleset) -> Weapon:
    """With the fields that a line gives. Raises ValidationError."""
    converter, faults = converter_for(rules, typed=True), Faults()
    own = field_types(rules.weapon_fields)
    said = converter.fields(raw, field_types(WeaponForm) | own, faults)
    with faults.at("kind"):
        said["kind"] = converter.word(said.get("kind", weapon.kind), rules.weapon_kinds)
    faults.raise_any()
    traits = weapon.traits | {name: to_value(said.pop(name)) for name in own if name in said}
    return replace(weapon, damage_type=said.pop("type", weapon.damage_type), traits=traits, **said)
