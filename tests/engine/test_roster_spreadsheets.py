"""CSV and TSV rosters, as people and their spreadsheets save them."""

import json
import re

import pytest
from rich.cells import cell_len

from support import GAMES, asalto

MONSTERS = (
    "name,size,ac,initiative,hp,hp_number,speed,speed_base_number,str,dex,dex_save,skills,resistances,gear,text\n"
    'Cave Eel,Large,17,7,150 (20d10 + 40),150,"Speed 10 ft., Swim 40 ft.",10,21,9,3,'
    '"Lore +12, Medicine +4",NA,NA,"Cave Eel\nAC 17, ""slimy"""\n'
    'Imp Raider,Medium or Small,15,−1,10 (3d6),10,Speed 30 ft.,30,8,15,2,NA,"Fire, Cold",'
    '"Hide Armor, Daggers (2), Club",\n'
)
BAND = (
    "La partida del Cerro;;;;;\r\n;;;;;\r\nNombre;Bando;PG;Destreza;Velocidad;Armas\r\n"
    "Chelo «la Güera»;México;18;14;9 m;revólver, sable\r\n;;;;;\r\nÑico ;Mexico;12;8;7,5;cuchillo\r\n"
    "Cabo Muñoz;Ejército;22;10;9;fusil\r\n"
)


@pytest.fixture
def roster(tmp_path):
    def run(content, *options, name="roster.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return asalto("roster", tmp_path / name, *options)

    return run


@pytest.fixture
def read(roster):
    """The sheets, and the notes on one line."""

    def run(content, rules=None):
        ran = roster(content, "--json", *(["--rules", rules] if rules else []))
        assert ran.status == 0, ran.err
        return json.loads(ran.out), " ".join(ran.err.split())

    return run


def test_stat_blocks_are_read_in_their_own_unit_until_the_game_is_known(read):
    (eel, imp), notes = read(MONSTERS)
    assert eel == {
        "name": "Cave Eel",
        "hp": 150,
        "defence": 17,
        "size": "large",
        "abilities": {"str": 21, "dex": 9},
        "skills": {"lore": 12, "medicine": 4},
        "speed": 10,
        "initiative": 7,
        "saves": {"reflex": 3},
    }
    assert (imp["initiative"], imp["size"], imp["resistant"]) == (-1, "medium", ["fire", "cold"])
    assert "Ignored: text." in notes
    assert "Medium or Small (row 3)" in notes
    assert "Distances are in ft" in notes


@pytest.mark.parametrize(
    ("rules", "speed", "weapons", "lacking"),
    [
        ("cobardes", 9, ["club"], None),
        ("encuentros", 30, ["dagger", "dagger"], "initiative, dex_save"),
    ],
)
def test_a_game_takes_its_own_unit_fields_and_weapons(read, rules, speed, weapons, lacking):
    (_, imp), notes = read(MONSTERS, rules)
    assert (imp["speed"], imp["weapons"]) == (speed, weapons)
    assert imp["resistant"] == ["fire", "cold"]
    assert (f"{rules} has no such field: {lacking}." in notes) if lacking else ("no such field" not in notes)
    assert "Hide Armor (row 3)" in notes


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_spanish_spreadsheet_in_any_encoding(read, encoding):
    sheets, _ = read(BAND.encode(encoding), "cobardes")
    assert [sheet["name"] for sheet in sheets] == ["Chelo «la Güera»", "Ñico", "Cabo Muñoz"]
    assert [sheet["speed"] for sheet in sheets] == [9, 7.5, 9]
    assert [sheet["weapons"] for sheet in sheets] == [["revolver", "sabre"], ["knife"], ["rifle"]]


def test_bare_lengths_are_in_the_unit_that_the_file_uses_elsewhere(read):
    sheets, notes = read(BAND, "encuentros")
    assert [sheet["speed"] for sheet in sheets] == [30, 25, 30]
    assert "without a unit in Velocidad are taken as m" in notes


@pytest.mark.parametrize(
    "text",
    [
        "name\thp\nOrc\t22\n",
        "sep=;\nname;hp\nOrc;22\n",
        " NAME , Hit Points: \rOrc,22 (5d8)",
        '"Name" ; "HP"\n"Orc" ; "22,0"\n',
        "Foes, so far\n\nMonster,HitPoints\nOrc,22 hp\nMonster,HitPoints\nTotal,22\nSource: me\n",
        ",No.,Nombre,Puntos de golpe,\n,7,Orc,22,\n",
        "| name | hp |\n|---|---:|\n| Orc | 22 |\n",
        "```csv\nname,hp\nOrc,2.2E+01\n```\n",
        'name,hp,ac\nOrc\u200b,="22",N/A\n',
        "name,hp\nOrc,5d8\n",
        "name,hp,notes\nOrc\0,22,came out of a database with a stray byte\n",
        pytest.param("name;hp\nOrc;22\n" + ";\n" * 50_000, id="empty rows"),
    ],
)
def test_the_same_sheet_however_it_is_laid_out(read, text):
    assert read(text, "cobardes")[0] == [{"name": "Orc", "hp": 22}]


@pytest.mark.parametrize(
    ("headers", "cells", "fields"),
    [
        ("hp", "12/20", {"hp": 12, "max_hp": 20}),
        ("HP,Current HP", "20,12", {"hp": 12, "max_hp": 20}),
        ("PG,PG máx.", "12,1 250", {"hp": 12, "max_hp": 1250}),
        ("hp", "12 of 20 (3d8)", {"hp": 12, "max_hp": 20}),
        ("PV", "12 de 20 puntos de vida", {"hp": 12, "max_hp": 20}),
        ("hp", "1d8+1 (5 hp)", {"hp": 5}),
        ("hp,Temp HP,Hidden", "9,3,yes", {"hp": 9, "conditions": ["temp-hp 3"], "secret": True}),
        ("speed", '"30 ft. (40 ft., climb 30 ft. as a bear)"', {"speed": 9}),
        ("speed", "30 ft. fly 60 ft.", {"speed": 9}),
        ("speed", "60 ft. flying; 20 ft./round", {"speed": 6}),
        ("speed", '"20 ft., Climb or Fly 40 ft."', {"speed": 6}),
        ("Velocidad", '"nadar 12 m, 1,5 m a pie"', {"speed": 1.5}),
        ("Velocidad", "6 casillas", {"speed": 9}),
        ("resistances", '"cold, fire damage, and acid"', {"resistant": ["cold", "fire", "acid"]}),
        ("Inmunidades", "daño de fuego y frío", {"immune": ["fire", "cold"]}),
        ("Armas", "2 cuchillos y sable", {"weapons": ["knife", "knife", "sabre"]}),
        ("Fort,Saves", '1,"Ref +2 and Wisdom -1"', {"saves": {"fortitude": 1, "reflex": 2, "will": -1}}),
        ("Max HP", "20", {"hp": 20, "max_hp": 20}),
        ("Armor Class", '"15 (leather, shield)"', {"defence": 15}),
        ("Speed (ft)", "25", {"speed": 7.5}),
        ("speed", '"fly 60 ft., walk 20 ft."', {"speed": 6}),
        ("STR,DEX", "16 (+3),–1", {"abilities": {"str": 16}, "modifiers": {"dex": -1}}),
        ("STR,DEX", "3,0", {"modifiers": {"str": 3, "dex": 0}}),
        ("STR score,DEX mod", "3,2", {"abilities": {"str": 3}, "modifiers": {"dex": 2}}),
        ("Attack Bonus,Voluntad", "+4,2", {"attack": 4, "saves": {"will": 2}}),
        ("Attack", "Bite +4", {}),
        (
            "Weapon 1,Weapon 2,Ammo",
            "knife x2,rifle,3",
            {"weapons": ["knife", "knife", "rifle"], "ammo": {"rifle": 3}},
        ),
        (
            "Estado,Cantidad,Secreto",
            "estremecida,3,sí",
            {"conditions": ["shaken"], "count": 3, "secret": True},
        ),
        ("is_player", "True", {"side": "players"}),
    ],
)
def test_headers_and_cells(read, headers, cells, fields):
    assert read(f"name,{headers}\nOrc,{cells}\n", "cobardes")[0] == [{"name": "Orc", **fields}]


@pytest.mark.parametrize(
    ("text", "modifiers", "said"),
    [
        ("name,dex,initiative\nA,18,+10\n", [10], "whole initiative modifier"),
        ("name,dex,initiative\nA,18,10\n", [10], "whole initiative modifier"),
        ("name,init\nA,0\nB,-1\n", [0, -1], "whole initiative modifier"),
        ("name,initiative\nA,15\nB,12\nC,3\n", [None] * 3, "rolled totals"),
        ("name,initiative roll\nA,2\n", [None], "rolled totals"),
        ("name,initiative,initiative bonus\nA,4,12\n", [12], "rolled totals"),
    ],
)
def test_initiative_is_a_modifier_or_a_roll_and_the_notes_say_which(read, text, modifiers, said):
    sheets, notes = read(text, "cobardes")
    assert [sheet.get("initiative") for sheet in sheets] == modifiers
    assert said in notes


@pytest.mark.parametrize("header", ["Party Member Name", "Nombre del héroe"])
def test_a_header_that_speaks_of_a_name_stands_in_for_one(read, header):
    assert read(f"{header},hp\nAna,5")[0] == [{"name": "Ana", "hp": 5}]


@pytest.mark.parametrize(
    ("cell", "defence", "is_cut"),
    [
        ("14 (hide), 11 while prone", 14, True),
        ("14, 16 with shield", 14, True),
        ("14 natural armor", 14, True),
        ("14 (hide)", 14, False),
        ("14 AC", 14, False),
        ("14 + 2", None, False),
    ],
)
def test_a_defence_with_more_to_it_gives_its_first_figure(read, cell, defence, is_cut):
    (sheet,), notes = read(f"name;ac\nAna;{cell}")
    assert (sheet.get("defence"), "Only the first figure" in notes) == (defence, is_cut)


def test_average_health_is_health(read):
    assert read("name,Avg HP\nAna,5")[0] == [{"name": "Ana", "hp": 5}]


def test_a_conjunction_may_be_part_of_a_weapons_name(read):
    assert read("name,weapons\nA,Smith & Wesson\n")[0] == [{"name": "A", "weapons": ["Smith & Wesson"]}]


def test_an_empty_cell_is_no_zero(read):
    sheets, notes = read("name,hp,ac\nNa,NA,9\nゴブリン,7,—\nAraña,,12\n")
    assert sheets == [
        {"name": "Na", "defence": 9},
        {"name": "ゴブリン", "hp": 7},
        {"name": "Araña", "defence": 12},
    ]
    assert "only tallied: Na, Araña" in notes


ODD = (
    'Title\nname,hp,hp_number,speed\nA,lots,,9\nB,"1,250",,\n\nC,9,8,\nD,3.5,,fast\n,4,,\nE,0,,\n'
    'F,7,7,7,5\n"G,2\nH,3\n'
)


@pytest.mark.parametrize("rules", [None, "cobardes"])
def test_a_bad_cell_or_row_costs_only_itself_and_is_named(read, rules):
    sheets, notes = read(ODD, rules)
    assert [list(sheet.values()) for sheet in sheets] == [["A", 9], ["B"], ["C", 9], ["D"], ["E"], ["H", 3]]
    assert re.findall(r"Left out: (.*?)\. ", notes) == [
        "row 10",
        "row 11",
        "row 3 (A), column “hp”",
        "row 4 (B), column “hp”",
        "row 6 (C), column “hp_number”",
        "row 7 (D), column “hp”",
        "row 7 (D), column “speed”",
        "row 8",
        "row 9 (E), column “hp”",
    ]


@pytest.mark.parametrize(
    ("headers", "cells", "fields", "said"),
    [
        ("speed", "swim 40 ft.", {"speed": 0}, "No walking speed in “speed”"),
        ("speed", '"Volar 18 m (levitar), nadar 9 m"', {"speed": 0}, "No walking speed"),
        ("speed", "30 or 40", {}, "is not a walking speed"),
        ("speed", "-30", {}, "is not a walking speed"),
        ("speed", "30 leagues", {}, "is not a walking speed"),
        ("hp", "#DIV/0!", {}, "“#DIV/0!” is not a whole number"),
        ("max hp,hp", "10,11", {"hp": 11, "max_hp": 11}, "raised to it: 11/10 (row 2)"),
        ("max hp,hp", "0,0", {}, "column “max hp”"),
        ("weapons,ammo", "rifle,80", {"weapons": ["rifle"]}, "column “ammo”"),
        ("weapons,ammo", '"rifle, revolver",2', {"weapons": ["rifle", "revolver"]}, "several guns"),
        ("weapons,ac", "knife x999,12", {"defence": 12}, "at most 200 weapons"),
        ("weapon 1,weapon 2", "knife x150,knife x150", {}, "at most 200 weapons"),
        (
            "resistances",
            '"cold; piercing, and slashing from nonmagical attacks"',
            {"resistant": ["cold", "piercing", "slashing"]},
            "without its proviso",
        ),
    ],
)
def test_what_is_not_read_as_written_is_said_and_fails_a_strict_reading(
    roster, read, headers, cells, fields, said
):
    text = f"name,{headers}\nOrc,{cells}\n"
    sheets, notes = read(text, "cobardes")
    assert (sheets, said in notes) == ([{"name": "Orc", **fields}], True), notes
    assert roster(text, "--rules", "cobardes", "--strict").status == 1


def test_notes_on_the_whole_file_pass_a_strict_reading(roster):
    assert roster(BAND, "--rules", "encuentros", "--strict").status == 1  # it has no revolver
    assert roster("name,init,speed,notes\nOrc,17,9 m,limps\n", "--rules", "generic", "--strict").status == 0


def test_a_file_that_is_wrong_throughout_has_a_short_report(read):
    sheets, notes = read("name,hp\n" + "A,x\n" * 250)
    assert (len(sheets), notes.count("Left out"), "150 more cells or rows" in notes) == (250, 100, True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("name,hp\n", "a header with no rows"),
        ("Orc,22\n", "no header row"),
        ("name,speed\nOrc,7,5\n", "row 2. It has more cells"),
        ("name,hp\n" + '"A"x,1\n' * 101, "more than 100 rows in which a quote"),
        ("name\n" + "A\n" * 10_001, "at most 10000 sheets"),
        (b"PK\x03\x04\0\0", "a document or an archive"),
        (b"\x89PNG\r\n", "a picture"),
        (b"%PDF-1.7\n\xff", "a PDF"),
        ("<!DOCTYPE html>\n<title>Sign in</title>", "a web page"),
        ('<?xml version="1.0"?><compendium><spell/></compendium>', "no Fight Club compendium"),
        ('{"resolution": {"map_origin": {}}, "lights": [{"name": "Torch"}]}', "a map: use `--map`"),
        ('{"type":"fight_opened","seq":1}\n{"type":"joined"}\n', "asalto import"),
        ('[{"hp": 3}]', "no creature has a key `name`"),
        ('{"Spells": ["a"], "Spells.a": {"Name": "Bless"}}', "Improved Initiative, but without"),
        (
            '{"name": "Rope", "type": "loot", "system": {"weight": 1}, "flags": {}}',
            "Foundry VTT, but no actor",
        ),
        ('{"rules": "generic"}', "a scenario without combatants"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_gives_no_sheet_says_what_it_seems_to_be(roster, content, cause):
    ran = roster(content)
    assert ran.status == 2
    assert cause in ran.err


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_listing_fits_80_columns_and_names_stay_text(roster, language):
    long = "ゴブリン" * 20 + "\x1b]0;x\x07"
    header = "name,side,hp,ac,speed,str,dex,con,int,wis,cha,weapons"
    text = f"{header}\n{long},{'b' * 90},150/200,17,7.5,{'10,' * 6}rifle\n"
    ran = roster(text, "--lang", language)
    assert "150/200" in ran.out
    assert "\x1b" not in ran.out
    assert max(map(cell_len, ran.out.splitlines())) <= 80


def play(tmp_path, text, rules, lines):
    (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
    fight = tmp_path / "fight.asalto"
    ran = asalto("play", fight, "--rules", rules, "--roster", tmp_path / "roster.csv", stdin=lines)
    assert ran.status == 0, ran.err
    return json.loads(asalto("state", fight, "--json").out)["combatants"]


@pytest.mark.parametrize("rules", GAMES)
def test_sheets_join_a_fight_by_name_or_by_side(tmp_path, rules):
    joined = play(tmp_path, MONSTERS, rules, "add imp raider x2\n")
    assert {name: its["hp"] for name, its in joined.items()} == {"Imp Raider 1": 10, "Imp Raider 2": 10}
    (tmp_path / "fight.asalto").unlink()
    joined = play(tmp_path, BAND, rules, "add side méxico\n")
    assert {name: its["side"] for name, its in joined.items()} == {
        "Chelo «la Güera»": "México",
        "Ñico": "México",
    }


def test_names_in_any_script_are_exported_unchanged(tmp_path):
    play(tmp_path, "name,hp\nゴブリン,7\nAraña,3\n", "cobardes", "add side enemies\n")
    events = map(json.loads, asalto("export", tmp_path / "fight.asalto").out.splitlines())
    assert [event["entrant"]["name"] for event in events if event["type"] == "joined"] == [
        "ゴブリン",
        "Araña",
    ]
