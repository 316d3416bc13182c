"""A power's figures for one caster at one level."""

import re
from typing import Any

from attrs import frozen
from msgspec.structs import replace

from ....engine.rules import Scene
from ....events import Power, Save
from ..power_fields import traits_of
from ..sheet import fields_of, level_of, proficiency

CANTRIPS_GROW_AT = (5, 11, 17)
_PLAIN_DICE = re.compile(r"([0-9]+)d([0-9]+)")


@frozen
class Caster:
    level: int
    modifier: int
    dc: int
    to_hit: int
    steps: int  # slot levels above the spell's own, or a cantrip's tiers


def caster_of(scene: Scene, name: str, power: Power, slot: int | None) -> Caster:
    own, traits = fields_of(scene, name), traits_of(power)
    abilities = (own.spellcasting,) if own.spellcasting else ("int", "wis", "cha")
    modifier, level = max(scene.ability(name, each) for each in abilities), level_of(scene, name)
    bonus = modifier + proficiency(scene, name)
    if traits.level == 0:
        steps = sum(tier <= (own.caster_level or level) for tier in CANTRIPS_GROW_AT)
    else:
        steps = (slot or 0) - traits.level if traits.level else 0
    to_hit = bonus if own.spell_attack is None else own.spell_attack
    return Caster(level, modifier, traits.dc or own.spell_dc or 8 + bonus, to_hit, steps)


def figures_for(part: Power, caster: Caster) -> Power:
    traits = traits_of(part)
    figures: dict[str, Any] = {"then": tuple(figures_for(further, caster) for further in part.then)}
    if traits.saving:
        figures["save"] = Save(traits.saving, caster.dc)
    if traits.saving or part.save:  # a part has one roll, and the save wins
        figures["to_hit"] = None
    elif traits.attack and part.to_hit is None:
        figures["to_hit"] = caster.to_hit
    if traits.more_targets:
        figures["targets"] = part.targets + caster.steps
    for field in ("damage", "heal"):
        if dice := getattr(part, field):
            figures[field] = amount_for(part, dice, caster)
    if traits.upcast and part.status and part.status.value and not (part.damage or part.heal):
        more = int(traits.upcast) * caster.steps if traits.upcast.isdecimal() else 0
        figures["status"] = replace(part.status, value=part.status.value + more)
    return replace(part, **figures)


def amount_for(part: Power, dice: str, caster: Caster) -> str:
    """Damage, healing or temporary hit points, grown and with what the part adds."""
    traits = traits_of(part)
    if traits.upcast and caster.steps:
        dice = _grown(dice, traits.upcast, caster.steps)
    added = {"modifier": caster.modifier, "level": caster.level, None: 0}[traits.adds]
    return f"{dice}{added:+}" if added else dice


def _grown(dice: str, step: str, times: int) -> str:
    """More dice of one size join those that there are, so that the table reads `9d6` and not `8d6+1d6`."""
    more = _PLAIN_DICE.fullmatch(step)
    for found in _PLAIN_DICE.finditer(dice) if more else ():
        if more and found[2] == more[2]:
            return f"{dice[: found.start()]}{int(found[1]) + int(more[1]) * times}{dice[found.end(1) :]}"
    return dice + f"+{step}" * times
