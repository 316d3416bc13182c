"""Rosters that other programs save, and stat blocks."""

import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asalto.engine import registry
from asalto.engine.rosters import load_roster
from asalto.events import AsaltoError
from support import asalto

STING = "Melee Weapon Attack: +4 to hit, reach 10 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
SCORES = {"str": 8, "dex": 15, "con": 12, "int": 3, "wis": 11, "cha": 6}
NAMES = dict(
    zip(
        ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"],
        SCORES.values(),
        strict=True,
    )
)
MOTH = {
    "name": "Bog Moth",
    "hp": 11,
    "defence": 13,
    "size": "small",
    "abilities": SCORES,
    "skills": {"stealth": 4},
    "weapons": ["Sting@Bog Moth"],
    "resistant": ["cold", "poison"],
    "speed": 3,
    "saves": {"reflex": 4},
}
COMMON = {"name": "Bog Moth", "hit_points": 11, "armor_class": 13, "size": "Small"}
PROSE = {"actions": [{"name": "Sting", "desc": STING}], "traits": [{"name": "Dusty", "desc": "It sheds."}]}
OPEN5E_1 = COMMON | NAMES | PROSE | {
    "slug": "bog-moth",
    "speed": {"walk": 10, "fly": 40, "hover": True},
    "dexterity_save": 4,
    "wisdom_save": None,
    "skills": {"stealth": 4},
    "damage_resistances": "cold, poison",
}  # fmt: skip
OPEN5E_2 = COMMON | PROSE | {
    "key": "bog-moth",
    "size": {"name": "Small", "key": "small"},
    "speed": {"walk": 10.0, "fly": 40.0, "unit": "feet"},
    "ability_scores": NAMES,
    "modifiers": {"dexterity": 2},
    "saving_throws": {"dexterity": 4},
    "skill_bonuses": {"stealth": 4},
    "resistances_and_immunities": {"damage_resistances": [{"name": "Cold"}, {"name": "Poison"}]},
    "actions": [
        {"name": "Swoop", "desc": STING, "action_type": "LEGENDARY_ACTION"},
        {"name": "Sting", "desc": STING.replace("Hit: ", ""), "action_type": "ACTION"},
    ],
}  # fmt: skip
DATABASE = COMMON | NAMES | PROSE | {
    "index": "bog-moth",
    "armor_class": [{"type": "natural", "value": 13}],
    "speed": {"walk": "10 ft.", "fly": "40 ft."},
    "proficiencies": [
        {"value": 4, "proficiency": {"name": "Saving Throw: DEX"}},
        {"value": 4, "proficiency": {"name": "Skill: Stealth"}},
    ],
    "damage_resistances": ["cold", "poison"],
}  # fmt: skip
TRACKER = {
    "Name": "Bog Moth",
    "Type": "Small beast",
    "HP": {"Value": 11},
    "AC": {"Value": 13},
    "Speed": ["10 ft.", "fly 40 ft."],
    "Abilities": SCORES,
    "Saves": [{"Name": "Dex", "Modifier": 4}],
    "Skills": [{"Name": "Stealth", "Modifier": 4}],
    "DamageResistances": ["cold", "poison"],
    "Traits": [{"Name": "Dusty", "Content": "It sheds."}],
    "Actions": [{"Name": "Sting", "Content": STING, "Usage": ""}],
}
COMPENDIUM = f"""<?xml version="1.0" encoding="UTF-8"?>
<compendium version="5"><spell><name>Glow</name></spell><monster>
  <name>Bog Moth</name><size>S</size><ac>13 (chitin)</ac><hp>11 (2d8+2)</hp>
  <speed>10 ft., fly 40 ft.</speed>{"".join(f"<{key}>{score}</{key}>" for key, score in SCORES.items())}
  <save>Dex +4</save><skill>Stealth +4</skill><resist>cold, poison</resist><immune/>
  <trait><name>Dusty</name><text>It sheds.</text></trait>
  <action><name>Sting</name><text>{STING}</text><attack>Sting|+4|1d6+2</attack></action>
</monster></compendium>"""
QUOTED = f"""# The marsh
> ## Bog Moth
> *Small beast, unaligned*
> - **Armor Class** 13 (chitin)
> - **Hit Points** 11 (2d8 + 2)
> - **Speed** 10 ft., fly 40 ft.
>
> |STR|DEX|CON|INT|WIS|CHA|
> |:-:|:-:|:-:|:-:|:-:|:-:|
> |8 (-1)|15 (+2)|12 (+1)|3 (-4)|11 (0)|6 (-2)|
> - **Saving Throws** Dex +4
> - **Skills** Stealth +4
> - **Damage Resistances** cold and poison
>
> ***Dusty.*** It sheds.
> ### Actions
> ***Sting.*** {STING}
## Traps
***Dart.*** {STING}
"""
TABLED = """## Bog Moth
_Small Beast, Unaligned_

**AC** 13 **HP** 11 (2d8 + 2) <br>
**Speed** 10 ft., Fly 40 ft. <br>
<table><tr><td><strong>STR</strong></td><td>8</td><td>−1</td><td>−1</td>
<td>DEX</td><td>15</td><td>+2</td><td>+4</td><td>CON</td><td>12</td><td>+1</td><td>+1</td></tr>
<tr><td>INT</td><td>3</td><td>−4</td><td>−4</td><td>WIS</td><td>11</td><td>+0</td><td>+0</td>
<td>CHA</td><td>6</td><td>−2</td><td>−2</td></tr></table>

**Skills** Stealth +4<br>
**Resistances** Cold, Poison
### Traits
**_Dusty._** It sheds.
### Actions
**_Sting._** _Melee Attack Roll:_ +4, reach 10 ft. _Hit:_ 5 (1d6 + 2) Piercing damage.
"""


def item(kind, name, **system):
    return {"name": name, "type": kind, "system": {"equipped": True, **system}}


def dice(number, sides):
    return {"base": {"number": number, "denomination": sides, "types": ["piercing"]}}


ACTOR = {
    "name": "Isolde (scout)",
    "type": "character",
    "system": {
        "abilities": {
            key: {"value": its, "proficient": int(key == "con")}
            for key, its in (SCORES | {"dex": 18}).items()
        },
        "attributes": {"ac": {"calc": "default"}, "hp": {"value": 20, "max": None, "temp": 2}},
        "skills": {"ste": {"value": 2, "ability": "dex"}, "ath": {"value": 0, "ability": "str"}},
        "traits": {"size": "sm", "dr": {"value": ["poison"]}},
    },
    "items": [
        item("race", "Marshfolk", movement={"walk": 25, "units": "ft"}),
        item(
            "class",
            "Scout",
            levels=5,
            hitDice="d8",
            advancement=[{"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 2, "4": 3, "5": 4}}],
        ),
        item("equipment", "Plate", type={"value": "heavy"}, armor={"value": 18}, equipped=False),
        item("equipment", "Scale", type={"value": "medium"}, armor={"value": 14, "dex": 2}),
        item("equipment", "Buckler", armor={"type": "shield", "value": 2}),
        item(
            "weapon", "Bow", type={"value": "simpleR"}, damage=dice(1, 6), range={"value": 80}, equipped=False
        ),
        item("weapon", "Rapier", properties=["fin"], damage=dice(1, 8), magicalBonus=1),
        item("weapon", "Club", damage={"parts": [["1d4 + @mod", "bludgeoning"]]}, proficient=0),
    ],
}


def fighter(name, **state):
    return {"Alias": "", "StatBlock": {"Name": name, "HP": {"Value": 11}, "Player": ""}, **state}


ENCOUNTER = {
    "Name": "The gate",
    "Combatants": [
        fighter(
            "Guard",
            IndexLabel=1,
            CurrentHP=7,
            TemporaryHP=3,
            Hidden=False,
            Initiative=17,
            Tags=["Drunk, a bit"],
        ),
        fighter("Guard", IndexLabel=2, Tags=[{"Text": "Hexed", "Hidden": True, "DurationRemaining": 2}]),
        fighter("Ghoul", IndexLabel=1, Alias="Old Tom", Hidden=True),
    ],
}


def load(folder, content, rules="cobardes"):
    path = folder / "roster"
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return load_roster(path, rules and registry.load(rules))


def notes_of(roster):
    return " ".join(note.say("en") for note in roster.notes)


@pytest.mark.parametrize(
    "content",
    [{"count": 1, "results": [OPEN5E_1]}, OPEN5E_2, [DATABASE], TRACKER, COMPENDIUM, QUOTED, TABLED],
    ids=["open5e-1", "open5e-2", "5e-database", "tracker", "fight-club", "markdown-2014", "markdown-2024"],
)
def test_one_stat_block_in_every_format(tmp_path, content):
    roster = load(tmp_path, content)
    assert (roster.sheets, roster.is_exact) == ([MOTH], True), notes_of(roster)
    sting = roster.pool.weapons["Sting@Bog Moth"]
    assert (sting.to_hit, sting.damage, sting.damage_type, sting.reach) == (4, "1d6+2", "piercing", 300)
    assert "Dusty. It sheds." in "\n".join(roster.pool.entries[0].text.values())


def test_each_has_its_own_attack_and_the_text_stays_out_of_the_log(tmp_path):
    venom = STING.replace("+4", "+9").removesuffix(".") + " plus 3 (1d6) poison damage. It also itches."
    queen = DATABASE | {"name": "Queen", "hit_points": 30, "actions": [{"name": "Sting", "desc": venom}]}
    (tmp_path / "moths.json").write_text(json.dumps([DATABASE, queen]))
    lines = "add Bog Moth\nadd Queen\nstart dice 9 1\nQueen: attack Bog with sting dice 4 5 6"
    how = ("--rules", "generic", "--roster", tmp_path / "moths.json")
    ran = asalto("play", tmp_path / "a.asalto", *how, stdin=lines)
    assert "Queen, in the roster: Only the bonus and the damage are read" in ran.out
    assert "Bog Moth takes 10 damage" in ran.out  # 5 + 2 piercing, and half of 6 poison
    assert "sheds" not in asalto("export", tmp_path / "a.asalto").out


def test_a_score_that_a_table_lacks_is_not_taken_from_the_next(tmp_path):
    (dashed,) = load(tmp_path, QUOTED.replace("12 (+1)", "—")).sheets
    assert dashed["abilities"] == {name: score for name, score in SCORES.items() if name != "con"}
    garbled = load(tmp_path, QUOTED.replace("12 (+1)", "?").replace("Dex +4", "Dex 4"))
    assert ("abilities" in garbled.sheets[0], "STR DEX CON" in notes_of(garbled)) == (False, True)


def with_attack(line):
    return f"## Moth\n**AC** 13 **HP** 11\n### Actions\n{line}"


@pytest.mark.parametrize(
    ("line", "figures"),
    [
        (f"**Sting**: {STING}", ("melee", "1d6+2", 300, None)),
        (f"Sting. {STING}".replace("10 ft", "4.5 m"), ("melee", "1d6+2", 450, None)),
        (
            "Sting. Tirada de ataque cuerpo a cuerpo o a distancia: +4, alcance 3 m o 4,5/18 m. "
            "Acierto: 5 (1d6 + 2) de daño perforante más 2 (1d4) de daño de ácido.",
            ("melee", "1d6+2+1d4[acid]", 300, 450),
        ),
        (
            "Sting. Ataque con arma a distancia: +4 a impactar, alcance 30 pies, un objetivo. "
            "Impacto: 1 de daño perforante.",
            ("bow", "1", 150, 900),
        ),
    ],
)
def test_an_attack_in_either_language_and_unit(tmp_path, line, figures):
    roster = load(tmp_path, with_attack(line))
    sting = roster.pool.weapons["Sting@Moth"]
    assert (sting.kind, sting.damage, sting.reach, sting.range) == figures
    assert (sting.to_hit, sting.damage_type, roster.is_exact) == (4, "piercing", True)


@pytest.mark.parametrize(
    ("said", "instead", "note"),
    [
        ("+4", "its master's bonus", "Not known, and left out"),
        ("one target", "two targets", "Only the bonus"),
    ],
)
def test_an_attack_that_is_not_read_whole_is_noted(tmp_path, said, instead, note):
    assert note in notes_of(load(tmp_path, with_attack(f"Sting. {STING.replace(said, instead)}")))


def test_a_weapon_does_not_give_away_a_bearer_that_is_renamed_for_the_players(tmp_path):
    (tmp_path / "moth.json").write_text(json.dumps(TRACKER | {"Hidden": True}))
    lines = """add Ana hp 9 side heroes\nadd Bog Moth\nrename Bog Blur for players
        rename Bog Shape for players\nstart dice 1 20\nattack Ana dice 15 3"""
    path = tmp_path / "a.asalto"
    ran = asalto("play", path, "--rules", "generic", "--roster", tmp_path / "moth.json", stdin=lines)
    assert "Ana takes 5 piercing damage" in ran.out
    shown = asalto("export", path, "--view", "players").out
    assert ("Sting" in shown, "Moth" in shown, "Blur" in shown) == (True, False, False)
    assert asalto("audit", path).status == 0


def test_broken_xml_is_explained_in_spanish_too(tmp_path):
    with pytest.raises(AsaltoError) as raised:
        load(tmp_path, "<compendium>\n<monster><name>D&D</name></monster></compendium>")
    assert "no es XML válido: línea 2" in raised.value.say("es")


def test_a_foundry_actors_totals_are_worked_out(tmp_path):
    roster = load(tmp_path, ACTOR)
    assert roster.sheets == [
        {
            "name": "Isolde (scout)",
            "side": "players",
            "hp": 20,
            "max_hp": 27,
            "defence": 18,
            "size": "small",
            "abilities": SCORES | {"dex": 18},
            "skills": {"stealth": 10},
            "weapons": ["Rapier@Isolde (scout)", "Club@Isolde (scout)", "Bow@Isolde (scout)"],
            "conditions": ["temp-hp 2"],
            "resistant": ["poison"],
            "speed": 7.5,
            "initiative": 4,
            "saves": {"fortitude": 4},
        }
    ]
    figures = [(its.kind, its.to_hit, its.damage, its.range) for its in roster.pool.weapons.values()]
    assert figures == [("melee", 8, "1d8+5", None), ("melee", -1, "1d4-1", None), ("bow", 7, "1d6+4", 2400)]


@pytest.mark.parametrize(
    ("stored", "defence"),
    [
        ({"calc": "flat", "flat": 12}, 12),
        ({"value": 12}, 12),
        ({"calc": "natural", "flat": 12}, 14),
        ({"calc": "unarmoredBarb"}, 17),
        ({"calc": "custom", "formula": "11 + @prof"}, None),
    ],
)
def test_foundrys_ways_to_an_armour_class(tmp_path, stored, defence):
    actor = copy.deepcopy(ACTOR)
    actor["system"]["attributes"]["ac"] = stored
    roster = load(tmp_path, actor)
    assert (roster.sheets[0].get("defence"), "11 + @prof" in notes_of(roster)) == (defence, defence is None)


def test_foundrys_active_effects_are_noted_and_not_applied(tmp_path):
    roster = load(tmp_path, ACTOR | {"effects": [{"name": "Barkskin"}, {"name": "Rage", "disabled": True}]})
    assert roster.sheets[0]["defence"] == 18
    assert notes_of(roster).endswith("left out of “effects”: Barkskin (entry 1).")


def test_an_exported_encounter_keeps_its_secrets_wounds_and_tags(tmp_path):
    roster = load(tmp_path, {"SavedEncounters": ["e1"], "SavedEncounters.e1": ENCOUNTER})
    assert roster.sheets == [
        {
            "name": "Guard 1",
            "hp": 7,
            "max_hp": 11,
            "conditions": ["temp-hp 3", '"Drunk, a bit"'],
            "secret": False,
        },
        {"name": "Guard 2", "hp": 11, "max_hp": 11, "conditions": ['"Hexed" secret']},
        {"name": "Old Tom", "hp": 11, "max_hp": 11, "secret": True},
    ]
    assert "Without its duration in “Tags”: Hexed (entry 2)" in notes_of(roster)


def test_a_backup_gives_its_library_and_says_that_it_has_encounters(tmp_path):
    backup = {
        "Creatures.a": {"Name": "Guard", "HP": {"Value": 11}, "Saves": [{"Name": "Fort", "Modifier": 3}]},
        "PersistentCharacters.b": fighter("Orla", Name="Orla", CurrentHP=4),
        "SavedEncounters.c": ENCOUNTER,
    }
    roster = load(tmp_path, backup)
    assert [(sheet["name"], sheet["hp"]) for sheet in roster.sheets] == [("Guard", 11), ("Orla", 4)]
    assert roster.sheets[0]["saves"] == {"fortitude": 3}
    assert "encounters are passed over" in notes_of(roster)


def places_in(data):
    for key, part in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        yield from places_in(part) if isinstance(part, dict | list) else ()


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([ACTOR, OPEN5E_2, DATABASE, ENCOUNTER]),
    st.integers(0, 10**6),
    st.sampled_from([None, True, -1, 1.5, 10**30, "", "@x", "9" * 5000, [], [None], [{}], {}, {"a": []}]),
)
def test_any_value_anywhere_gives_sheets_or_a_clear_error(tmp_path_factory, document, place, value):
    places = list(places_in(document := copy.deepcopy(document)))
    parent, key = places[place % len(places)]
    parent[key] = value
    try:
        assert load(tmp_path_factory.getbasetemp(), document).pool.entries
    except AsaltoError as error:
        assert "holds no sheets" in error.say("en")
