"""The arms that come with the game, and the help that comes with each rule."""

import pytest

from asalto.engine import Encounter, registry
from asalto.engine.content.weapons import catalogue_of
from asalto.engine.rules.triggers import Rule

RULES = registry.load("cobardes")

SPANISH = {
    "revolver": "revólver",
    "derringer": "derringer",
    "rifle": "rifle",
    "shotgun": "escopeta",
    "musket": "mosquete",
    "bow": "arco",
    "knife": "cuchillo",
    "sabre": "sable",
    "tomahawk": "tomahawk",
    "club": "garrote",
    "dynamite": "dinamita",
    "grenade": "granada",
    "fire-bomb": "bomba incendiaria",
}


@pytest.mark.parametrize(("name", "spanish"), SPANISH.items())
def test_each_weapon_can_be_given_by_its_spanish_name_and_used(name, spanish):
    fight = Encounter.create({"rules": "cobardes"})
    for line in ("add Paco side mexico", "add Jones", f"dar Paco {spanish}", "start dice 20 1"):
        fight.do(line)
    assert fight.state.combatants["Paco"].holding == (name,)
    is_explosive = catalogue_of(RULES)[name].kind == "explosive"
    fight.do(f"throw {name} at Jones dice _ 1" if is_explosive else "attack Jones +20 dice 10")
    assert fight.state.combatants["Jones"].damage_taken > 0
    assert fight.state.combatants["Paco"].holding == (() if is_explosive else (name,))


@pytest.mark.parametrize(("name", "damage", "radius"), [("dynamite", "2d6", 150), ("grenade", "4d6", 600)])
def test_the_explosives_figures(name, damage, radius):
    weapon = catalogue_of(RULES)[name]
    assert (weapon.damage, weapon.range) == (damage, 300)
    assert (weapon.traits["radius"], weapon.traits["reflex"]) == (radius, 15)


def test_every_action_and_condition_has_its_help_and_every_bar_its_reason():
    conditions = RULES.conditions.values()
    keys = [
        *(f"help.{verb.id}" for verb in RULES.verbs.values() if verb.cost),
        *(f"about.{each.id}" for each in conditions if isinstance(each, Rule) and each.listed),
        *(f"bars.{each.id}" for each in conditions if isinstance(each, Rule) and each.bars),
    ]
    assert [key for key in keys if key not in RULES.text] == []
