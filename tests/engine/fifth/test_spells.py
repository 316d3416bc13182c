"""Every spell that the game ships can be cast, and does or says something. Exact results are rule cases."""

import pytest

from asalto.engine import Encounter, registry
from asalto.engine.content import powers_of
from support import protocol, started

RULES = registry.load("5e")
SPELLS = {name: power for name, power in powers_of(RULES).items() if "level" in power.traits}
NEEDS = {
    "revivify": "apply Ogre dead",
    "spare-the-dying": "damage Ogre 400",
    "dispel-magic": "force Ogre: cast bless at Ogre",
    "lesser-restoration": "apply Ogre poisoned",
}


def parts_of(spell):
    return [spell, *spell.then]


def duel(name, is_mapped):
    """Mira has that one spell. The ogre is hurt, easy to hit, and fails every save."""
    mira = {"name": "Mira", "side": "a", "level": 17, "hp": 400, "initiative": 30, "weapons": ["dagger"]}
    mira |= {"spellcasting": "int", "spell_dc": 40, "spell_attack": 20, "spells": [name], "slots": [1] * 9}
    ogre = {"name": "Ogre", "side": "b", "level": 1, "hp": 500, "defence": 2, "spellcasting": "wis"}
    ogre["type"] = SPELLS[name].traits.get("only", ["humanoid"])[0]
    scenario = {"rules": "5e", "combatants": [mira, ogre]}
    if is_mapped:
        mira["at"], ogre["at"] = [2, 2], [3, 2]
        scenario["map"] = {"rows": "......\n" * 3}
    fight = Encounter.create(scenario, seed="spells")
    for line in ("start", "damage Ogre 100", NEEDS.get(name, "note ready")):
        fight.do(line)
    if SPELLS[name].traits.get("when") == "after-hit":
        fight.do("attack Ogre dice 15 1")
    return fight


def aim_of(spell, is_mapped):
    if spell.traits.get("teleport"):
        return "at 6,3" if is_mapped else ""
    return "" if spell.traits.get("affects") == "user" else "at Ogre"


def test_the_whole_list_is_there():
    assert len(SPELLS) == 339


@pytest.mark.parametrize("name", SPELLS)
def test_it_does_or_says_something_at_its_level_with_a_map_and_upcast_without(name):
    spell = SPELLS[name]
    for is_mapped, level in ((True, ""), (False, "level 9" if spell.traits["level"] else "")):
        reply = protocol(duel(name, is_mapped))(f'cast "{name}" {aim_of(spell, is_mapped)} {level}')
        assert reply["status"] == "done", reply["reason"]
        told = reply["text"].splitlines()[1:]
        assert [row for row in told if "slot" not in row and "concentrating" not in row]


def test_each_note_is_a_message_and_each_label_is_its_spells_name():
    parts = [(name, part) for name, spell in SPELLS.items() for part in parts_of(spell)]
    assert {part.text for _, part in parts if part.text} <= set(RULES.text.sections["note"])
    assert [
        name for name, part in parts if part.status and part.status.label and part.status.kind != name
    ] == []


@pytest.mark.parametrize("language", ["en", "es"])
def test_each_name_finds_one_power_and_its_help(language):
    send = protocol(Encounter.create({"rules": "5e"}), language)
    for name in powers_of(RULES):
        title, *others = RULES.text.sections["power"][name][language].split("|")
        for spelling in (title, *others):
            assert send(f"help {spelling}")["result"][-1]["title"] == title
        assert name in SPELLS or f"feature.{name}" in RULES.text


def test_notes_labels_and_concentration_are_told_in_the_readers_language():
    told = " ".join(protocol(duel("slow", False), "es")("lanzar ralentizar a Ogre")["text"].split())
    assert "concentrado Ralentizar" in told and '"Ralentizar" -2' in told and "Seis objetivos" in told


@pytest.mark.parametrize(
    ("language", "says"), [("en", "What any name does is for"), ("es", "El efecto de any name lo resuelve")]
)
def test_a_spell_without_figures_is_left_to_the_game_master_by_name(language, says):
    assert says in protocol(started("5e"), language)('cast "any name" level 2 concentration')["text"]
