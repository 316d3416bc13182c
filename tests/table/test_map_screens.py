"""Walls, doors, footprints, areas and the line, as the terminal draws them."""

import pytest
from rich.cells import cell_len

from asalto.engine import Encounter
from support import asalto
from support.map_files import points, write_map

CAST = [{"name": "Ana", "side": "pcs", "hp": 20}, {"name": "Troll", "side": "foes", "hp": 20}]
BREATH = ("power breath area cone 10 damage 4", "give Ana breath", "start dice 20 1")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "fight.asalto"


@pytest.fixture
def drawn(path):
    """What `asalto state` prints below the combatants."""

    def draw(*lines, language="en", **scenario):
        with Encounter.create({"rules": "generic", "combatants": CAST, **scenario}, path, seed="x") as fight:
            for line in lines:
                fight.do(line)
        shown = asalto("state", path, "--lang", language).out
        assert max(map(cell_len, shown.splitlines())) <= 80
        return shown.partition("\n\n")[2].splitlines()

    return draw


def test_walls_and_doors_lie_between_the_cells(drawn, tmp_path):
    walls = [points((0, 0), (2, 0), (2, 1)), points((2, 2), (1, 2))]
    portals = [{"bounds": points((2, 1), (2, 2)), "closed": True}]
    file = write_map(tmp_path / "a.uvtt", size=(3, 3), line_of_sight=walls, portals=portals)
    lines = ("place Ana 1,3", "place Troll 3,3", "door 1,2 south open")
    assert drawn(*lines, map={"file": str(file)}) == [
        "     1   2   3",
        "   ╶───────┐",
        " 1   ·   · │ ·",
        " 2   ·   · + ·",
        "   ╶///────┘",
        " 3   An  ·   Tr",
        "Closed doors (+): 2,2 east. Open doors (/): 1,2 south.",
    ]


def test_a_door_across_a_corner_is_drawn_there_and_named_as_a_line_takes_it(drawn, path, tmp_path):
    walls = [points((1, 0), (1, 0.5)), points((1, 1.5), (1, 2))]
    portals = [{"bounds": points((1, 0.5), (1, 1.5)), "closed": True}]
    file = write_map(tmp_path / "a.uvtt", size=(2, 2), line_of_sight=walls, portals=portals)
    *_, corner, _, listed = drawn(map={"file": str(file)})
    assert (corner, listed) == ("       +", "Closed doors (+): 1,1 south-east.")
    assert (
        "Open doors (/): 1,1 south-east." in asalto("play", path, stdin="door 1,1 south-east open\nstate").out
    )


def test_doors_on_hexes_are_listed(drawn):
    lines = ("map 6 6 hex", "door 2,2 south-east closed", "door 3,5 east closed")
    assert drawn(*lines, language="es")[-1] == "Puertas cerradas (+): 2,2 sureste; 3,5 este."


def test_a_wide_map_with_doors_fits_and_lists_those_in_view(drawn):
    lines = ("map 60 3", "place Ana 1,1", "place Troll 2,1", "door 3,1 east closed", "door 50,1 east closed")
    assert drawn(*lines)[-1] == "Closed doors (+): 3,1 east. Part of a map of 60 × 3."


@pytest.mark.parametrize(
    ("grid", "rows"),
    [
        ("square", [" 1  An ·  Tr Tr", " 2  ·  ·  Tr Tr"]),
        ("hex", [" 1   An  ·   Tr  ·", " 2     ·   Tr  Tr  ·"]),
    ],
)
def test_a_large_one_fills_its_footprint(drawn, grid, rows):
    lines = (f"map 4 2 {grid}", "place Ana 1,1", "place Troll 3,1", "set Troll size large")
    assert drawn(*lines)[1:] == rows


def test_the_last_area_is_marked_until_the_next_line(drawn, path):
    lines = ("map 5 3", "place Ana 1,2", "place Troll 3,2", *BREATH, "cast breath at 3,2")
    shown = drawn(*lines)
    assert shown[1:] == [
        " 1  ·  ·  ×  ·  ·",
        " 2  An × ×Tr ·  ·",
        " 3  ·  ·  ×  ·  ·",
        "× marks the last area.",
    ]
    assert asalto("play", path, stdin="state").out.splitlines()[-5:] == shown
    assert "×" not in asalto("play", path, stdin="next\nstate").out
    assert "×Tr" in asalto("play", path, stdin="undo\nstate").out


def test_a_line_fits_everyone_and_stacks_those_who_share_a_place(drawn):
    lines = ("add Beto side pcs", "map line", "place Ana -999,1", "place Beto -999,1", "place Troll 3001,1")
    assert drawn(*lines) == [
        " Be",
        " An" + "Tr".rjust(76),
        "─┴" + "─" * 75 + "┴──",
        "Ana, Beto ← 20000 ft → Troll",
    ]


@pytest.mark.parametrize("lines", [("map 4 4", "map none"), ("map line", "remove Ana", "remove Troll")])
def test_with_no_map_or_an_empty_line_nothing_is_drawn(drawn, lines):
    assert drawn(*lines) == []
