"""Scenarios: their defaults, their Spanish, and what is said of a broken one."""

import json

import pytest

from asalto.engine import Encounter, InputError
from asalto.events import Joined, MapLaid, WeaponDefined
from support import asalto

ENGLISH = """
rules = "cobardes"
title = "Río Seco"
players = ["méxico"]
table_dice = ["Paco"]
options = { flat_footed_start = false }
map = { grid = "hex", diagonals = "equal", fall = "3d6", rows = "....\\n.#.." }
weapons.revolver = { kind = "firearm", damage = "2d8", range = 7.5, ammo = 5, light = true, type = "fire" }
[[combatants]]
name = "Paco"
side = "México"
hp = 9
max_hp = 20
defence = 14
size = "large"
abilities = { str = 14, wis = 8 }
skills = { bluff = 4 }
saves = { will = 2 }
weapons = ["sabre", "revolver"]
holding = ["revolver"]
ammo = { revolver = 2 }
conditions = ["shaken"]
at = [2, 1]
[[combatants]]
name = "Bandido"
count = 2
secret = true
"""
SPANISH = """
Reglas = "Cobardes"
titulo = "Río Seco"
jugadores = "méxico"
dados_de_mesa = ["Paco"]
opciones = { desprevenidos_al_empezar = false }
mapa = { "cuadrícula" = "hexagonal", diagonales = "iguales", caida = "3d6", filas = ["....", ". # . ."] }
[armas."revólver"]
clase = "arma de fuego"
"daño" = "2d8"
alcance = "7,5 m"
municion = 5
ligera = true
tipo = "fuego"
[[combatientes]]
nombre = "Paco"
bando = "México"
pg = 9
pg_max = 20
defensa = 14
"tamaño" = "grande"
caracteristicas = { FUE = 14, "sabiduría" = 8 }
habilidades = { "engañar" = 4 }
salvaciones = { voluntad = 2 }
armas = ["sable", "Revólver"]
en_mano = "revólver"
municion = { "revólver" = 2 }
condiciones = ["estremecido"]
en = "2,1"
[[combatientes]]
nombre = "Bandido"
cantidad = 2
secreto = true
"""


def made_of(fight, kind):
    return [event for event in fight.events() if isinstance(event, kind)]


def one(**sheet):
    return {"rules": "cobardes", "combatants": [{"name": "Ana", **sheet}]}


def faults_of(scenario):
    with pytest.raises(InputError) as raised:
        Encounter.create(scenario)
    return [line.strip() for line in str(raised.value).splitlines()[1:]]


def test_a_sheet_needs_only_a_name():
    (joined,) = made_of(Encounter.create(one()), Joined)
    entrant, sheet = joined.entrant, joined.entrant.sheet
    assert (entrant.side, entrant.hp, entrant.holding, entrant.secret) == ("enemies", None, (), False)
    assert (sheet.defence, sheet.attack, sheet.size, sheet.max_hp) == (10, 0, "medium", None)
    assert list(sheet.abilities.values()) == [10] * 6


def test_a_weapon_needs_only_its_kind_and_damage():
    scenario = one(hp=8, weapons=["stick", "revolver"]) | {
        "weapons": {"stick": {"kind": "melee", "damage": 2}}
    }
    fight = Encounter.create(scenario)
    stick, entrant = made_of(fight, WeaponDefined)[0].weapon, made_of(fight, Joined)[0].entrant
    assert (stick.hands, stick.light, stick.reach, stick.bonus, stick.to_hit) == (1, False, 150, 0, None)
    assert (entrant.holding, entrant.ammo, entrant.sheet.max_hp) == (("stick",), {"revolver": 6}, 8)


@pytest.mark.parametrize(("rules", "diagonals"), [("cobardes", "alternating"), ("encuentros", "equal")])
def test_an_open_map_takes_its_games_diagonals(rules, diagonals):
    (laid,) = made_of(Encounter.create({"rules": rules, "map": {"size": [3, 2]}}), MapLaid)
    assert (laid.board.rows, laid.board.grid, laid.board.diagonals) == (("...", "..."), "square", diagonals)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_spanish_saved_on_windows_makes_the_same_fight(tmp_path, encoding):
    def laid_out(text, encoding):
        (tmp_path / "s.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
        asalto("play", path := tmp_path / f"{encoding}.asalto", "--scenario", tmp_path / "s.toml")
        events = [json.loads(line) for line in asalto("export", path).out.splitlines()]
        return [{key: value for key, value in e.items() if key not in ("time", "hash")} for e in events[1:]]

    english = laid_out(ENGLISH, "utf-8")
    joined = [event["entrant"] for event in english if event["type"] == "joined"]
    assert [its["name"] for its in joined] == ["Paco", "Bandido 1", "Bandido 2"]
    assert (joined[0]["hp"], joined[0]["ammo"], joined[2]["secret"]) == (9, {"revolver": 2}, True)
    assert laid_out(SPANISH, encoding) == english


def test_a_whole_number_may_be_written_as_text():
    def made(number):
        colt = {
            "kind": "firearm",
            "damage": "2d6",
            "hands": number(2),
            "ammo": number(6),
            "bonus": number(-1),
        }
        sheet = {"name": "A", "hp": number(12), "count": number(2), "abilities": {"dex": number(14)}}
        sheet |= {"weapons": ["colt"], "ammo": {"colt": number(3)}}
        return Encounter.create({"rules": "cobardes", "weapons": {"colt": colt}, "combatants": [sheet]}).state

    assert made(str) == made(lambda number: f" {number:+} ") == made(int)


def test_the_default_side_is_one_side_in_both_languages():
    scenario = {"rules": "cobardes", "combatants": [{"name": "A"}, {"name": "B", "side": "Enemigos"}]}
    assert {event.entrant.side for event in made_of(Encounter.create(scenario), Joined)} == {"enemies"}


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"hp": 3.9}, "hp: A whole number was expected, not 3.9."),
        ({"hp": "1,250"}, 'hp: A whole number was expected, not "1,250".'),
        ({"defence": True}, "not true."),
        ({"secret": "false"}, "without quotes"),
        ({"side": None}, "Text was expected, not null."),
        ({"speed": float("nan")}, "A distance"),
        ({"hp": 10**5000}, "is not between"),
        ({"hp": 9, "max_hp": 5}, "more than its full 5"),
        ({"hp": 0}, "Give `max_hp` too"),
        ({"hp": 5, "pg": 5}, "already been given"),
        ({"abilities": {"dxe": 3}}, "Did you mean “dex”?"),
        ({"skills": {"medicin": 3}}, "Did you mean “medicin"),
        ({"weapons": ["rifle", "knife"], "holding": ["rifle", "knife"]}, "more than two hands"),
        ({"weapons": ["rifle"], "ammo": {"rifle": 8}}, "at most 7 rounds"),
        ({"conditions": ["shakn"]}, "shaken"),
        ({"at": [1, 1]}, "needs a [map]"),
        ({"count": 1_000_000}, "at most 1000 combatants"),
        ({"name": "x" * 101}, "from 1 to 100 characters"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_nothing_is_rounded_or_guessed(sheet, cause):
    (fault,) = faults_of(one(**sheet))
    assert cause in fault


def test_every_fault_is_listed_with_its_place_and_no_file_is_made(tmp_path):
    scenario = {
        "rules": "cobardes",
        "titel": "x",
        "options": {"flat_footed": False},
        "map": {"grid": "round", "rows": "..?\n.."},
        "weapons": {"colt": {"kind": "gun"}},
        "combatientes": [
            {"name": "Paco", "defense": 1.5, "weapons": ["colt"], "ammo": {"colt": 2}},
            {"hpp": 3, "weapons": ["rifel"]},
        ],
    }
    (path := tmp_path / "s.json").write_text(json.dumps(scenario), encoding="utf-8")
    ran = asalto("play", tmp_path / "f.asalto", "--scenario", path)
    assert (ran.status, list(tmp_path.iterdir())) == (2, [path])
    assert [line.strip().rsplit(": ", 1)[0] for line in ran.err.splitlines()[1:]] == [
        "titel",
        "options.flat_footed",
        "map.grid",
        "map.rows[1]",
        "map.rows[2]",
        "weapons.colt",
        "weapons.colt.kind",
        "combatientes[1: Paco].defense",
        "combatientes[2].hpp",
        "combatientes[2]",
        "combatientes[2].weapons",
    ]
    assert "Did you mean “title”?" in ran.err


def test_the_valid_keys_are_listed_once_and_only_where_none_is_near():
    sheets = [{"name": name, "zzz": 1, "atack": 1} for name in "AB"]
    faults = faults_of({"rules": "cobardes", "combatants": sheets})
    assert [fault.startswith("The keys here are name, side") for fault in faults] == [
        False,
        True,
        False,
        False,
        False,
    ]


def test_cells_are_checked_also_on_sheets_with_other_faults():
    sheets = [
        {"name": "A", "at": [1, 1], "hp": "x"},
        {"name": "B", "at": [1, 1]},
        {"name": "C", "at": [2, 1]},
    ]
    faults = faults_of({"rules": "cobardes", "map": {"rows": ".#"}, "combatants": sheets})
    assert faults[1:] == [
        "combatants[2: B].at: A is already at 1,1.",
        "combatants[3: C].at: 2,1 is off the map, a wall or a drop.",
        "map: The map has room for 1, and there are 3 combatants.",
    ]


@pytest.mark.parametrize(
    ("option", "entry", "cause"),
    [("players", "mexcio", "“México”?"), ("table_dice", "Anna", "“Ana”?"), ("players", "Ana", "takes sides")],
)
def test_a_near_miss_for_a_side_is_a_fault(option, entry, cause):
    (fault,) = faults_of(one(side="México") | {option: [entry]})
    assert cause in fault


def test_a_side_that_joins_later_may_be_listed():
    fight = Encounter.create(one(side="Team 1") | {"table_dice": ["Team 2", "heroes"]})
    fight.do("add Bea side Team 2")
    assert fight.do("start").question.to == "Bea"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ('rules = "cobardez"', "Did you mean “cobardes”?"),
        ("rules = ", "not valid TOML"),
        ('{"rules": "cobardes", "rules": "encuentros"}', "not valid JSON"),
        ("a" + ".a" * 100_000 + " = 1", "nested too deeply"),
        ("a = " + "[" * 100_000, "nested too deeply"),
        ('rules = "cobardes"\nmap.size = [999999, 999999]', "from 1 to 200 cells"),
        (json.dumps({"rules": "cobardes", "combatants": [{}] * 1_001}), "at most 1000"),
        (json.dumps({"rules": "cobardes", "combatants": [{}] * 1_000}), "more than 100 errors"),
        (" " * 16_000_001, "larger than 16 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_is_no_scenario_or_past_a_limit(tmp_path, text, cause):
    (tmp_path / "s.toml").write_text(text, encoding="utf-8")
    ran = asalto("play", tmp_path / "f.asalto", "--scenario", tmp_path / "s.toml")
    assert ran.status == 2
    assert cause in ran.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_script_is_read_however_it_was_saved(tmp_path, encoding, line_end):
    script = line_end.join(["añadir Ñoño pg 12", "", "# herida", "daño Ñoño 5"]).encode(encoding)
    assert asalto("play", tmp_path / "f.asalto", "--rules", "cobardes", stdin=script).status == 0
    assert json.loads(asalto("state", tmp_path / "f.asalto", "--json").out)["combatants"]["Ñoño"]["hp"] == 7


def test_spanish_keys_need_no_quotes_in_toml(tmp_path):
    text = """reglas = "cobardes"  # daño = "sin cerrar
título = 'Río "Seco" daño = 1'
[armas.cañón]
clase = "firearm"
daño = "3d6"
[[combatientes]]
nombre = \"\"\"Peña\"\"\"
características = { destreza = 14, constitución = 8 }
armas = ["cañón"]
"""
    (tmp_path / "a.toml").write_text(text, encoding="utf-8")
    state = Encounter.create(tmp_path / "a.toml").state
    assert state.title == 'Río "Seco" daño = 1'
    assert (state.combatants["Peña"].holding, state.combatants["Peña"].abilities["con"]) == (("cañón",), 8)
