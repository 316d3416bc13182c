"""Rosters that are JSON, scenarios or earlier fights."""

import json
import re

import pytest

from asalto.engine import Encounter
from support import asalto, cast, started

CLERIC = {
    "Name": "Orla",
    "Type": "Small humanoid (gnome)",
    "HP": {"Value": 11, "Notes": "(2d8+2)"},
    "AC": {"Value": 18, "Notes": ""},
    "Speed": ["25 ft.", "fly 10 ft."],
    "InitiativeModifier": 2,
    "Abilities": {"Str": 3, "Dex": 16},
    "Saves": [{"Name": "Wis", "Modifier": 5}],
    "Skills": [{"Name": "Medicine", "Modifier": 0}],
    "Actions": [{"Name": "Mace", "Content": "…"}],
    "Player": "player",
}


def saved(path, data):
    path.write_text(json.dumps(data), encoding="utf-8")
    return path


def sheets_of(path, *options):
    ran = asalto("roster", path, "--json", *options)
    assert ran.status == 0, ran.err
    return {sheet["name"]: sheet for sheet in json.loads(ran.out)}


@pytest.mark.parametrize(
    "data",
    [
        CLERIC,
        [CLERIC],
        {"Name": "Ambush", "Combatants": [{"StatBlock": CLERIC, "Alias": ""}]},
        {
            "ImprovedInitiative.Creatures.a1": json.dumps(CLERIC),
            "ImprovedInitiative.Spells.b2": {"Name": "Bless"},
        },
    ],
)
def test_improved_initiative_adds_its_modifier_to_dex(tmp_path, data):
    assert sheets_of(saved(tmp_path / "party.json", data), "--rules", "cobardes") == {
        "Orla": {
            "name": "Orla",
            "side": "players",
            "hp": 11,
            "defence": 18,
            "size": "small",
            "abilities": {"str": 3, "dex": 16},
            "skills": {"medicine": 0},
            "speed": 7.5,
            "initiative": 5,
            "saves": {"will": 5},
        }
    }


def test_a_saved_character_keeps_its_wounds(tmp_path):
    path = saved(tmp_path / "party.json", [{"Name": "Orla II", "CurrentHP": 4, "StatBlock": CLERIC}])
    sheet = sheets_of(path)["Orla II"]
    assert (sheet["hp"], sheet["max_hp"], sheet["speed"]) == (4, 11, 25)


@pytest.fixture
def earlier(tmp_path):
    scenario = {
        "rules": "cobardes",
        "weapons": {
            "colt": {"kind": "firearm", "damage": "3d6", "range": 9, "ammo": 5},
            "machete": {"kind": "melee", "damage": "1d10"},
        },
        "combatants": [
            {"name": "Paco", "side": "mexico", "hp": 20, "dr": 1, "weapons": ["colt", "machete"]},
            {"name": "Lupe", "side": "mexico", "hp": 5, "weapons": ["knife"], "holding": []},
            {"name": "Jones", "hp": 5},
            {"name": "Smith", "hp": 5},
        ],
    }
    lines = """start dice 20 15 10 5; attack Jones dice 19 6 6 6; damage Paco 7; damage Lupe 6
        apply Lupe stable; apply Paco fatigued; apply Paco shaken for 2 rounds; apply Paco half-cover
        remove Smith; apply Paco "Blessed, twice" +1 attack; damage Paco 3; undo"""
    with Encounter.create(scenario, tmp_path / "first.asalto") as fight:
        for line in lines.replace("\n", ";").split(";"):
            fight.do(line)
    return tmp_path / "first.asalto"


def test_survivors_come_as_they_stand(earlier):
    sheets = sheets_of(earlier)
    assert list(sheets) == ["Paco", "Lupe"]
    paco = sheets["Paco"]
    assert (paco["hp"], paco["max_hp"], paco["ammo"]) == (13, 20, {"colt": 4})
    assert paco["conditions"] == ["fatigued", '"Blessed, twice" +1 attack']
    assert (sheets["Lupe"]["hp"], sheets["Lupe"]["holding"]) == (-1, [])
    assert "stable" in sheets["Lupe"]["conditions"]


def second_fight(tmp_path, roster, lines, *how):
    ran = asalto("play", tmp_path / "second.asalto", *how, "--roster", roster, stdin=lines)
    assert ran.status == 0, ran.err
    with Encounter.open(tmp_path / "second.asalto") as fight:
        weapons = {e.weapon.name: e.weapon for e in fight.events() if type(e).__name__ == "WeaponDefined"}
    return json.loads(asalto("state", tmp_path / "second.asalto", "--json").out)["combatants"], weapons


def test_survivors_bring_their_weapons_but_the_fights_own_win_a_clash(tmp_path, earlier):
    colt = {"kind": "firearm", "damage": "1d6", "range": 9, "ammo": 2}
    scenario = saved(tmp_path / "second.json", {"rules": "cobardes", "weapons": {"colt": colt}})
    joined, weapons = second_fight(tmp_path, earlier, "add side mexico", "--scenario", scenario)
    assert (joined["Paco"]["hp"], joined["Paco"]["ammo"]) == (13, {"colt": 2})
    assert "dying" not in joined["Lupe"]["conditions"]
    assert (weapons["colt"].damage, weapons["machete"].damage) == ("1d6", "1d10")


def test_survivors_get_up_dismount_and_gather_their_own_weapons(tmp_path):
    lines = """attack Jones dice 2; drop revolver; prone; force Jones: mount; force Lupe: drop knife
        force Jones: pickup knife; force Smith: disarm Jones with unarmed dice 20 1; damage Smith 40"""
    started("cobardes", *re.split("[;\n]", lines), path=tmp_path / "first.asalto").close()
    joined, _ = second_fight(
        tmp_path, tmp_path / "first.asalto", "add Paco\nadd Jones\nadd Lupe", "--rules", "cobardes"
    )
    paco, jones = joined["Paco"], joined["Jones"]
    assert (paco["conditions"], paco["holding"], paco["ammo"]["revolver"]) == ([], ["revolver"], 5)
    assert (jones["conditions"], sorted(jones["weapons"])) == ([], ["axe", "knife", "revolver", "sabre"])
    assert joined["Lupe"]["weapons"] == []


def test_a_note_gives_the_lines_that_bring_the_tables_options(tmp_path):
    lines = [
        "option flat_footed_start no",
        "option players mexico",
        "option table_dice Paco, army",
        "option vehicles.coach.fast −5",
    ]
    started("cobardes", *lines, path=tmp_path / "first.asalto").close()
    how = ("--rules", "cobardes", "--roster", tmp_path / "first.asalto")
    ran = asalto("play", tmp_path / "second.asalto", *how, stdin="add side mexico\nadd side army")
    assert re.findall("`(option .*?)`", ran.err) == lines


def test_a_spreadsheet_may_name_the_fights_own_weapons(tmp_path):
    lance = {"kind": "melee", "damage": "2d8"}
    scenario = saved(tmp_path / "second.json", {"rules": "cobardes", "weapons": {"Lance": lance}})
    (tmp_path / "men.csv").write_text("name,weapons\nUhlan,lance\n", encoding="utf-8")
    joined, _ = second_fight(tmp_path, tmp_path / "men.csv", "add Uhlan", "--scenario", scenario)
    assert joined["Uhlan"]["holding"] == ["Lance"]


def test_more_of_a_numbered_kind_join_unhurt(tmp_path):
    roster = saved(tmp_path / "left.json", [{"name": "Bandit 2", "hp": 3, "max_hp": 8}])
    joined, _ = second_fight(tmp_path, roster, "add Bandit 2\nadd Bandit", "--rules", "cobardes")
    assert {name: its["hp"] for name, its in joined.items()} == {"Bandit 2": 3, "Bandit 3": 8}


def test_another_game_takes_what_it_can_and_says_what_it_cannot(tmp_path, earlier):
    notes = " ".join(asalto("roster", earlier, "--rules", "encuentros").out.split())
    assert "no such field: dr" in notes
    assert "colt (entry 1)" in notes
    assert sheets_of(earlier, "--rules", "encuentros")["Paco"]["speed"] == 30
    joined, weapons = second_fight(tmp_path, earlier, "add Paco", "--rules", "encuentros")
    assert (joined["Paco"]["hp"], joined["Paco"]["holding"]) == (13, ["machete"])
    assert weapons["machete"].damage == "1d10"


def test_a_fight_is_known_under_any_file_name(earlier):
    assert list(sheets_of(earlier.rename(earlier.with_suffix(".bak")))) == ["Paco", "Lupe"]


@pytest.mark.parametrize("game", ["cobardes", "encuentros"])
def test_the_json_sheets_make_the_same_fight_and_the_same_roster(tmp_path, game):
    scenario = cast(game)
    sheets = sheets_of(saved(tmp_path / "scenario.json", scenario))
    again = scenario | {"combatants": list(sheets.values())}
    assert Encounter.create(again).state == Encounter.create(scenario).state
    reread = sheets_of(saved(tmp_path / "sheets.json", again["combatants"]))
    assert reread == sheets


def test_an_odd_value_is_named_by_its_entry_and_key(tmp_path):
    ran = asalto("roster", saved(tmp_path / "odd.json", [{"Name": "Orc", "HP": {"Value": "many"}}]), "--json")
    assert json.loads(ran.out) == [{"name": "Orc"}]
    assert "entry 1 (Orc), key “HP.Value”" in ran.err


def test_a_fault_in_a_scenarios_sheet_costs_only_itself(tmp_path):
    sheets = [{"hp": 3}, {"name": "Ana", "hp": "many", "abilities": {"str": 12, "dex": "?"}}, {"name": "Bob"}]
    path = saved(tmp_path / "odd.json", {"rules": "cobardes", "combatants": sheets})
    ran = asalto("roster", path, "--json", "--strict")
    ana, bob = json.loads(ran.out)
    assert (ran.status, ana["abilities"]["str"], ana["abilities"]["dex"], bob["name"]) == (1, 12, 10, "Bob")
    assert "Left out: entry 1. The key `name` is missing" in ran.err
    added = asalto(
        "play", tmp_path / "a.asalto", "--rules", "cobardes", "--roster", path, stdin="add Ana"
    ).out
    assert "Ana, in the roster: Left out: entry 2 (Ana), key “hp”" in added
    assert "key “abilities.dex”" in added


@pytest.mark.parametrize("rest", [{"combatants": [{"hp": 3}]}, {"combatants": [{"name": "Ana"}], "title": 3}])
def test_a_scenario_with_no_sound_sheet_or_a_fault_elsewhere_is_refused(tmp_path, rest):
    ran = asalto("roster", saved(tmp_path / "odd.json", {"rules": "cobardes", **rest}))
    assert (ran.status, "odd.json has" in ran.err) == (2, True), ran.err
