"""The table and the map as `asalto state` prints them."""

import re

import pytest
from rich.cells import cell_len

from asalto.engine import Encounter
from support import GAMES, asalto, started


@pytest.fixture
def screen(tmp_path):
    def show(combatants, *lines, options=(), **scenario):
        path = tmp_path / "fight.asalto"
        with Encounter.create(
            {"rules": "cobardes", "combatants": combatants, **scenario}, path, seed="x"
        ) as fight:
            for line in lines:
                fight.do(line)
        ran = asalto("state", path, *options)
        assert (ran.status, ran.err) == (0, "")
        assert max(map(cell_len, ran.out.splitlines())) <= 80
        return ran.out

    return show


def test_the_table_has_initiative_health_and_conditions_with_their_time_left(screen):
    sheets = [{"name": "Paco", "side": "pcs", "hp": 20, "weapons": ["revolver"]}, {"name": "Jones"}]
    lines = ["start dice 18 7", "d paco 11", "d jones 4", "apply paco shaken for 3 rounds", "drop revolver"]
    assert screen(sheets, *lines).splitlines() == [
        "Round 1 · Paco is up (standard, move)",
        "  Init  Name   Side         HP         Conditions",
        ">   18  Paco   pcs        9/20 ■■■···  shaken (3 rounds)",
        "     7  Jones  enemies  took 4         flat-footed (until its turn)",
        "On the ground: revolver.",
    ]


@pytest.mark.parametrize(("hp", "bar"), [(100, "■■■■■■"), (99, "■■■■■·"), (1, "■·····"), (0, "······")])
def test_a_health_bar_is_full_or_empty_only_when_health_is(screen, hp, bar):
    assert f"{hp}/100 {bar}" in screen([{"name": "Ox", "hp": hp, "max_hp": 100}])


@pytest.mark.parametrize(
    ("grid", "drawn"),
    [
        ("square", ["    1  2  3  4", " 1  Pa ·  ~  ·", " 2  ·  ## B1 2"]),
        ("hex", ["     1   2   3   4", " 1   Pa  ·   ~   ·", " 2     ·   ##  B1  2"]),
    ],
)
def test_the_map_has_coordinates_and_even_rows_of_hexes_sit_to_the_right(screen, grid, drawn):
    sheets = [{"name": "Paco", "at": [1, 1]}, {"name": "Bandido 1", "at": [3, 2]}]
    assert screen(sheets, map={"grid": grid, "rows": "..~.\n.#.2"}).splitlines()[-3:] == drawn


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_large_map_is_cropped_around_whoever_is_up(screen, grid):
    places = {"Far": [2, 2], "Paco": [150, 120], "Near": [140, 118]}
    sheets = [{"name": name, "at": at} for name, at in places.items()]
    shown = screen(sheets, "start dice 1 20 10", map={"grid": grid, "size": [200, 200]})
    assert re.search(r"\n120 [ ·]*Pa", shown) and re.search(r"\n118 [ ·]*Ne", shown)
    assert shown.endswith("Part of a map of 200 × 200. Out of view: Far.\n")


def test_no_two_tokens_are_alike(screen):
    names = ["Paco", "Pablo", "Pac", "Pa", "P", "Bandido 1", "Bruto 1", "Bribón 1", "Orco 120", "13", "ゴブ"]
    shown = screen([{"name": name} for name in names], map={"size": [8, 8]})
    assert len(set(re.findall(r"(\S+) +\d,\d\n", shown))) == len(names)


def test_wide_characters_and_accents_keep_the_columns_straight(screen):
    shown = screen([{"name": name, "hp": 7} for name in ("ゴブリン", "Aran\u0303a", "👍🏽 Jo", "🐺 Lobo")])
    assert [cell_len(row[: row.index("7/7")]) for row in shown.splitlines()[2:]] == [19] * 4


@pytest.mark.parametrize("language", ["en", "es"])
def test_long_names_fit_and_keep_their_numbers(screen, language):
    sheet = {
        "name": "Very " * 17 + "Long",
        "side": "side " * 15,
        "hp": 999999,
        "count": 2,
        "weapons": ["rifle"],
    }
    lines = ["start", *(f'apply all side "{letter * 100}" for 9 rounds' for letter in "ab")]
    shown = screen([sheet], *lines, map={"size": [40, 5]}, options=["--lang", language])
    assert re.search(r"Very.*….* 1  ", shown) and re.search(r"Very.*….* 2  ", shown)
    assert "".join(shown.split()).count("b" * 100) == 2


def test_reminders_and_the_waiting_question_come_last(screen):
    sheets = [{"name": "Paco", "side": "pcs", "weapons": ["dynamite"]}, {"name": "Jones"}]
    lines = ["start dice 20 1", "plant dynamite fuse 2", "option table_dice pcs", "check dex"]
    *_, fuse, question = screen(sheets, *lines).splitlines()
    assert "dynamite is lit" in fuse
    assert question.startswith("Paco, roll 1d20")


@pytest.mark.parametrize("game", GAMES)
def test_the_state_line_shows_what_the_command_does(tmp_path, game):
    started(game, path=(path := tmp_path / "fight.asalto")).close()
    assert asalto("play", path, stdin="state").out == asalto("state", path).out
