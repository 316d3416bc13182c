"""Rosters that people lay out in their own way: parties, nested figures, and names that are nearly right."""

import json

import pytest

from support import asalto

IVO = {"name": "Ivo", "hp": 9, "defence": 12}


@pytest.fixture
def roster(tmp_path):
    def run(content, *options):
        path = tmp_path / "roster"
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return asalto("roster", path, "--json", *options)

    return run


@pytest.mark.parametrize(
    "data",
    [
        [{"name": "The Crows", "size": 1, "members": [IVO]}],
        {"nombre": "Los Cuervos", "personajes": {"ivo": IVO}},
        {"campaign": {"name": "Salt Roads"}, "characters": {"ivo": IVO}},
        {"campaign": {"name": "Salt Roads", "party": [IVO]}},
        [IVO | {"enemies": [{"name": "Baron", "hp": 30}]}],
        [{"name": "Ivo", "combat": {"hp_max": 9, "hp_current": 9, "ac": 12}}],
        [{"name": "Ivo", "stats": {"hp": {"max": 9}, "ac": 12, "name": "array"}}],
        {"monster": [{"name": "Ivo", "hp": {"average": 9}, "ac": [{"ac": 12, "from": ["hide"]}]}]},
        {"Ivo": {"hp": 9, "ac": 12}},
        {"version": 2, "monsters": {"Ivo": {"hp": 9, "ac": 12}}},
    ],
)
def test_the_same_sheet_wherever_json_keeps_it(roster, data):
    (sheet,) = json.loads(roster(data).out)
    assert sheet | {"max_hp": 9} == IVO | {"max_hp": 9}


def test_a_name_that_is_taken_from_a_key_is_said_to_be(roster):
    assert "called by the key" in roster({"Ivo": {"hp": 9}}).err


@pytest.mark.parametrize("data", [{"stats": {"hp": 9}}, {"window": {"width": 9}}, {"monsters": {}}])
def test_not_any_key_is_a_name(roster, data):
    assert "no creature has a key `name`" in roster(data).err


def test_figures_with_parts(roster):
    parts = {
        "abilities": {"str": {"score": 16}, "dex": {"modifier": 2}},
        "saving_throws": {"dex": {"proficient": True, "bonus": "+4"}},
        "skills": [{"name": "Stealth", "ability": "Dex", "bonus": "+6"}],
        "weapons": [{"name": "rifle", "bonus": 1}],
    }
    ran = roster([IVO | parts], "--rules", "cobardes", "--strict")
    read = {"abilities": {"str": 16}, "modifiers": {"dex": 2}, "saves": {"reflex": 4}}
    assert json.loads(ran.out) == [IVO | read | {"skills": {"stealth": 6}, "weapons": ["rifle"]}]
    assert ran.status == 0


def test_a_bestiarys_own_keys(roster):
    wolf = {"name": "Wolf", "creature_size": "L", "hit_points": {"average": 9}, "movement": {"walk": 40}}
    ran = roster([wolf, {"name": "Roc", "creature_size": "G"}], "--rules", "encuentros")
    assert json.loads(ran.out) == [{"name": "Wolf", "size": "large", "hp": 9, "speed": 40}, {"name": "Roc"}]
    assert "G (entry 2)" in " ".join(ran.err.split())


def test_a_repeated_key_costs_only_itself(roster):
    ran = roster('[{"name": "Ivo", "hp": 9, "ac": 12, "hp": 7}]')
    assert json.loads(ran.out) == [IVO]
    assert "It says 7, and “hp” says 9" in " ".join(ran.err.split())


@pytest.mark.parametrize("cell", ["No_Resistances", "no", "sin resistencias", "FALSE"])
def test_having_no_resistance_is_no_type_of_damage(roster, cell):
    assert json.loads(roster(f"name,resistances\nIvo,{cell}").out) == [{"name": "Ivo"}]


def test_sides_that_differ_by_a_full_stop_are_pointed_out(roster):
    assert "`law` and `law.`" in " ".join(roster("name,side\nIvo,law\nAna,law.").err.split())
    assert "alike" not in roster("name,side\nIvo,U.S.\nAna,u.s.").err


@pytest.mark.parametrize(
    ("name", "remark"),
    [("Goblin", "has Goblin Boss and Goblin Scout."), ("Skeletn", "has Skeleton."), ("Ana", None)],
)
def test_a_blank_sheet_points_to_those_that_may_have_been_meant(tmp_path, name, remark):
    path = tmp_path / "foes.csv"
    path.write_text("name,hp\nGoblin Boss,21\nGoblin Scout,7\nSkeleton,13\n")
    out = asalto(
        "play", tmp_path / "f.asalto", "--rules", "generic", "--roster", path, stdin=f"add {name}\n"
    ).out
    assert f"{name} joins enemies." in out
    assert remark in out if remark else "roster" not in out


def test_the_players_are_not_pointed_to_a_sheet(tmp_path):
    (tmp_path / "foes.csv").write_text("name,hidden\nGoblin Boss,yes\n")
    options = ["--rules", "generic", "--roster", tmp_path / "foes.csv", "--view", "players"]
    assert "Boss" not in asalto("play", tmp_path / "f.asalto", *options, stdin="add Goblin").out
