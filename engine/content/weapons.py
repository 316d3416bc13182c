"""Weapons from scenarios and from a game's catalogue."""

import tomllib
from collections.abc import Mapping
from functools import cache

import attrs

from ...events import Weapon
from ..rules.records import to_data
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
