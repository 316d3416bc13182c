"""Maps on the pages, in Chromium."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from support import asalto
from support.looks import box_of
from support.map_files import picture, write_map

CAST = [{"name": "Ana", "side": "pcs", "hp": 20}, {"name": "Troll", "side": "foes", "hp": 20}]


def token(page, name):
    return page.locator(f'.token[data-name="{name}"] .shape')


def middle(locator):
    box = box_of(locator)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click(page, x, y):
    """In the map's own units, 100 to a cell."""
    to_screen = "(map, [x, y]) => new DOMPoint(x, y).matrixTransform(map.getScreenCTM()).toJSON()"
    point = page.locator("#map").evaluate(to_screen, [x, y])
    page.mouse.click(point["x"], point["y"])


def expect_line(page, line):
    expect(page.locator("#log .line").last).to_have_text(line)


def test_each_scene_has_the_map_as_it_then_was(serve, call, path, tmp_path):
    table = serve("generic", combatants=CAST)
    pages = [call(table.master), call(table.players)]
    for line, label in (
        ("map 12 8", "Map of 12 × 8"),
        ("map line 60", "Ana; 60 ft; Troll"),
        ("undo", "12 × 8"),
    ):
        table.fight.do(line)
        for page in pages:
            expect(page.get_by_role("application", name=label)).to_be_visible()
    for line in ("paint drop 6,1", "map none"):
        table.fight.do(line)
    asalto("replay", path, "--html", tmp_path / "out.html")
    for page in (*pages, call((tmp_path / "out.html").as_uri())):
        expect(page.locator("#scrubber")).to_have_attribute("max", "4")
        page.press("#scrubber", "End")
        expect(page.locator("#camps .card")).to_have_count(2)
        expect(page.locator("#map")).to_be_hidden()
        page.press("#scrubber", "ArrowLeft")
        expect(page.locator("#map .drop")).to_be_visible()
        expect(page.locator("#camps")).to_be_hidden()
        page.press("#scrubber", "ArrowLeft")
        expect(page.locator("#map .drop, #legend li")).to_have_count(0)


def test_a_click_opens_and_closes_a_door_and_fetches_no_wall_again(serve, call, tmp_path):
    table = serve("generic", combatants=CAST, map={"file": str(write_map(tmp_path / "rooms.uvtt"))})
    page, asked = call(f"{table.master}&lang=es"), []
    page.on("request", lambda request: "_/map" in request.url and asked.append(request.url))
    for state, name in (("abierta", "Puerta abierta"), ("cerrada", "Puerta cerrada")):
        click(page, 400, 150)
        expect_line(page, f"puerta 4,2 este {state}")
        expect(page.locator("#legend li")).to_have_text(["Muro entre casillas", name])
    assert len(asked) == 1 and "parts=doors&" in asked[0]
    page.mouse.move(0, 0)
    table.fight.do("place Ana 3,2")
    expect_line(page, "situar Ana 3,2")
    page.press("#map", "ArrowRight")
    expect(page.locator("#pointed")).to_contain_text("4,2 · Puerta cerrada (este)")


@pytest.mark.parametrize(
    ("grid", "corner", "beyond"), [("square", (395, 195), (450, 150)), ("hex", (335, 160), (400, 144))]
)
def test_any_cell_of_a_footprint_is_its_owner_who_moves_by_its_nearest(serve, call, grid, corner, beyond):
    lines = (f"map 8 4 {grid}", "place Ana 1,1", "place Troll 3,1", "set Troll size large")
    page = call(serve("generic", *lines, combatants=CAST).master)
    page.click("#chosen .attacks button")
    click(page, *corner)
    expect_line(page, "Ana: attack Troll")
    page.click("#advance")
    expect(page.locator("#standing")).to_contain_text("Troll")
    expect(page.locator("#chosen h2")).to_have_text("Troll")
    click(page, *beyond)
    expect_line(page, "Troll: move 4,1")


def test_an_area_is_drawn_at_its_own_step(serve, call):
    lines = (
        "map 8 4",
        "place Ana 1,2",
        "power f area line 15 damage 4",
        "give Ana f",
        "cast f at 2,2",
        "next",
    )
    page = call(serve("generic", *lines, combatants=CAST).players)
    expect(page.locator(".area")).to_have_count(0)
    page.click("#step-back")
    expect(page.locator("#legend")).to_have_text("Area of effect")
    box = page.locator("#map .area").evaluate(
        "(area) => { const b = area.getBBox(); return [b.x, b.y, b.width] }"
    )
    assert box == [100, 100, 300]


def test_a_line_stacks_those_who_share_a_place_and_a_click_moves_along_it(serve, call):
    table = serve("cobardes", "map line 9")
    page = call(table.master, size=(390, 844))
    (x, y), (lupe_x, lupe_y) = middle(token(page, "Paco")), middle(token(page, "Lupe"))
    assert x == lupe_x and abs(y - lupe_y) > box_of(token(page, "Paco"))["height"]
    expect(page.locator(".gap")).to_have_text("9 m")
    cell = (middle(token(page, "Jones"))[0] - x) / 6
    expect(page.locator("#chosen h2")).to_have_text("Paco")
    page.mouse.click(x - 3 * cell, middle(page.locator(".track"))[1])
    expect_line(page, "Paco: move -2,1")
    for name in ("Jones", "Smith"):
        table.fight.do(f"place {name} 5000,1")
    expect(page.locator(".gap")).to_have_text(["7,498.5 m"])
    expect(token(page, "Jones")).to_be_in_viewport()
    page.locator(".track").click()
    expect_line(page, "Paco: move towards Jones")


def test_pictures_are_drawn_on_every_page_and_missing_ones_left_out(serve, call, path, tmp_path):
    (tmp_path / "ana.png").write_bytes(picture(colour="blue"))
    sheets = [CAST[0] | {"image": str(tmp_path / "ana.png")}, CAST[1]]
    file = write_map(tmp_path / "rooms.uvtt", image=picture())
    table = serve("generic", combatants=sheets, map={"file": str(file)})

    def pages():
        asalto("replay", path, "--html", tmp_path / "out.html")
        return map(call, (table.master, table.players, (tmp_path / "out.html").as_uri()))

    with closing(sqlite3.connect(path, isolation_level=None)) as store:
        store.execute("ALTER TABLE images RENAME TO mislaid")
        for page in pages():
            expect(page.locator(".token")).to_have_count(2)
            expect(page.locator("image, .pictured")).to_have_count(0)
            page.close()
        store.execute("ALTER TABLE mislaid RENAME TO images")
    for page in pages():
        expect(page.locator(".pictured image, .token image")).to_have_count(2)
        expect(page.locator('.token[data-name="Ana"] .tag')).to_have_text("An")
