"""Universal VTT files, as a scenario names them."""

import pytest
from PIL import Image

from asalto.engine import Encounter, InputError, Refused, limits
from asalto.events import Door
from support.map_files import kept, picture, points, saved, write_map

WALLS = ((600, 0, 600, 150), (600, 300, 600, 600))
DOOR = Door((600, 150, 600, 300))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "crypt.dd2vtt"


def fight_on(file, *combatants, path=None, **keys):
    scenario = {"rules": "encuentros", "map": {"file": str(file), **keys}, "combatants": list(combatants)}
    return Encounter.create(scenario, path)


def fault_of(file, *combatants, **keys):
    with pytest.raises(InputError) as raised:
        fight_on(file, *combatants, path=file.with_name("f.asalto"), **keys)
    assert not file.with_name("f.asalto").exists()
    return str(raised.value)


def test_a_file_gives_the_size_the_walls_and_the_doors(file):
    state = fight_on(write_map(file), fall="1d4").state
    assert (state.map.rows, state.map.fall) == (("........",) * 4, "1d4")
    assert (state.walls, state.doors, state.image) == (WALLS, (DOOR,), None)


def test_its_door_bars_the_way_until_it_is_opened(file):
    fight = fight_on(write_map(file), {"name": "Ana", "hp": 9, "at": [4, 2]})
    fight.do("start")
    with pytest.raises(Refused):
        fight.do("Ana: move 5,2")
    fight.do("door 4,2 open")
    fight.do("Ana: move 5,2")
    assert fight.state.combatants["Ana"].at == (5, 2)


def test_the_cell_at_the_origin_is_the_first(file):
    state = fight_on(write_map(file, origin=(2, -1))).state
    assert state.walls == ((300, 150, 300, 300), (300, 450, 300, 600))


def test_what_lies_outside_is_cut_off_and_what_has_no_length_is_dropped(file):
    walls = [points((-2, 0), (10, 6)), points((9, 0), (9, 4)), points((-3, 1), (1, -3)), points((1, 1))]
    objects = [points((1, 1), (1.001, 1), (2, 1)), points((1, 1), (2, 1)), []]
    portals = [{"bounds": points((20, 1), (20, 2))}]
    state = fight_on(
        write_map(file, line_of_sight=walls, objects_line_of_sight=objects, portals=portals)
    ).state
    assert (state.walls, state.doors) == (((0, 150, 900, 600), (150, 150, 300, 150)), ())


def test_a_portal_is_closed_unless_it_says_otherwise(file):
    said = [{"closed": False}, {"closed": True, "freestanding": True}, {}]
    portals = [{"bounds": points((x, 0), (x, 1)), **each} for x, each in enumerate(said, 1)]
    assert [door.open for door in fight_on(write_map(file, portals=portals)).state.doors] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(("left", "width", "first", "cells"), [(0.25, 7.5, 0, 8), (0.75, 6.5, 1, 6)])
def test_a_crop_between_grid_lines_keeps_walls_and_picture_on_the_grid(file, left, width, first, cells):
    drawing = Image.new("RGB", (round(width * 40), 160), "white")
    drawing.paste("blue", (round((4 - left) * 40), 0, drawing.width, 160))  # beyond the wall
    write_map(file, origin=(left, 0), size=(width, 4), image=saved(drawing))
    with fight_on(file, path=file.with_name("f.asalto")) as fight:
        state = fight.state
    image, wall = kept(file.with_name("f.asalto"), state.image), (4 - first) * 40
    assert (len(state.map.rows[0]), state.walls[0][0]) == (cells, (4 - first) * 150)
    assert image.size == (cells * 40, 160)
    assert image.getpixel((wall - 3, 80))[0] > 200 > 50 > image.getpixel((wall + 3, 80))[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_an_editor_has_saved_reads_the_same(file, encoding):
    text = write_map(file, objects_line_of_sight=None, name="NAME").read_text(encoding="utf-8")
    file.write_text(text.replace("NAME", "Cañón"), encoding=encoding)
    assert fight_on(file).state.walls == WALLS


def test_paths_are_from_the_scenario_or_for_a_dict_from_the_working_folder(file, tmp_path, monkeypatch):
    write_map(file)
    (scenario := tmp_path / "s.toml").write_text('reglas = "cobardes"\nmapa.archivo = "crypt.dd2vtt"')
    assert Encounter.create(scenario).state.walls == WALLS
    monkeypatch.chdir(tmp_path)
    assert fight_on(file.name).state.walls == WALLS


def test_an_image_beside_the_file_replaces_its_own(file, tmp_path):
    (tmp_path / "night.png").write_bytes(picture((16, 8)))
    write_map(file, image=picture())
    with fight_on(file, path=tmp_path / "f.asalto", image=str(tmp_path / "night.png")) as fight:
        assert kept(tmp_path / "f.asalto", fight.state.image).size == (16, 8)


def test_nobody_starts_on_a_wall(file):
    write_map(file, line_of_sight=[points((0, 0), (2, 2))])
    assert "Ana].at: 2,2 is off the map, a wall" in fault_of(file, {"name": "Ana", "at": [2, 2]})


@pytest.mark.parametrize("keys", [{"size": [8, 4]}, {"rows": "..."}, {"grid": "hex"}])
def test_a_file_takes_no_other_cells(file, keys):
    assert "brings its own square cells" in fault_of(write_map(file), **keys)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (picture(), "not a Universal VTT map"),
        (b'{"name": "Ana"}', "`resolution`"),
        (b'{"resolution": {"map_size": {"x": 8, "y"', "truncated"),
        (b'{"resolution": {"map_size": {"x": "nan", "y": 4}}}', "map_size.x"),
        (b'{"lights": ' + b"[" * 100_000, "not a Universal VTT map"),
    ],
    ids=["empty", "picture", "other-json", "cut-short", "nan", "deep"],
)
def test_what_is_no_map_is_refused_with_the_cause(file, content, cause):
    file.write_bytes(content)
    assert cause in fault_of(file)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"size": (201, 4)}, "is 201 by 4"),
        ({"size": (8, 0.01)}, "is 8 by 0.01"),
        ({"line_of_sight": [points((0, 0), (1e300, 1))]}, "line_of_sight[0][1].x"),
        ({"portals": [{"bounds": []}]}, "portals[0].bounds"),
        ({"image": b"<svg/>"}, "no PNG, JPEG or WebP"),
        ({"line_of_sight": [points((0, 0)) * (limits.WALL_SEGMENTS + 1)]}, "wall segments and doors"),
        (
            {"size": (200, 200), "line_of_sight": [points((0, y / 4), (200, y / 4)) for y in range(501)]},
            "cells long in all",
        ),
    ],
)
def test_a_faulty_or_excessive_map_is_refused_with_the_cause(file, changes, cause):
    assert cause in fault_of(write_map(file, **changes))


def test_a_file_that_is_too_large_or_not_there_is_refused(file, monkeypatch):
    assert "cannot be read" in fault_of(file)
    assert "cannot be read" in fault_of(file.with_name("a\0b"))
    monkeypatch.setattr(limits, "PICTURE_BYTES", 100)
    assert "is larger than" in fault_of(write_map(file))
