"""The television and the overlay: all in sight and readable untouched, and only ever the players' view."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from asalto.engine import Encounter
from support.looks import box_of, faults_of
from support.serving import Cable

PARTY = ("Paco", "Lupe", "Doña Inés de Ulloa", "Chato", "Hermenegildo")

# Each text's size on the screen, whatever scales it; and whether all of it shows.
LABELS = """(selector) => [...document.querySelectorAll(selector)].map((label) => {
    const box = label.getBoundingClientRect();
    const frame = label.closest("#viewport, #roll-call").getBoundingClientRect();
    return {
        pixels: parseFloat(getComputedStyle(label).fontSize) * (label.getScreenCTM?.().d ?? 1),
        shows: box.width > 0 && (label instanceof SVGElement || label.scrollWidth <= label.clientWidth)
            && box.left >= Math.max(0, frame.left) && box.right <= Math.min(innerWidth, frame.right)
            && box.top >= Math.max(0, frame.top) && box.bottom <= Math.min(innerHeight, frame.bottom),
    };
})"""


def crowd(path, foes=25, has_map=True):
    """On 40 by 30, with someone in every corner."""
    cells = [
        [1, 1],
        [40, 1],
        [1, 30],
        [40, 30],
        *([5 + n % 10 * 3, 8 + n // 10 * 3] for n in range(foes + 1)),
    ]
    sides = dict.fromkeys(PARTY, "mexico") | {f"Soldado {n + 1}": "army" for n in range(foes)}
    combatants = [
        {"name": name, "side": side, "hp": 20} | ({"at": cell} if has_map else {})
        for (name, side), cell in zip(sides.items(), cells, strict=True)
    ]
    scenario = {"rules": "cobardes", "players": ["mexico"], "combatants": combatants}
    ground = {"map": {"rows": f"{'.' * 40}\n" * 30}} if has_map else {}
    fight = Encounter.create(scenario | ground, path, seed="test")
    for line in ("start", "apply Lupe prone", "damage Paco 7", "damage Soldado 12 5"):
        fight.do(line)
    return fight


@pytest.mark.parametrize("has_map", [True, False])
def test_thirty_are_all_in_sight_and_no_name_is_small(serve, call, path, has_map):
    table = serve(fight=crowd(path, has_map=has_map))
    for size in ((1280, 720), (1920, 1080)):
        with call(f"{table.players}tv", size) as page:
            labels = page.evaluate(LABELS, ".tile .name, .token .piece text")
            assert len(labels) == (60 if has_map else 30)
            assert min(label["pixels"] for label in labels) >= 14
            assert all(label["shows"] for label in labels)


def test_the_party_stays_listed_in_a_crowd_that_does_not_fit(serve, call, path):
    page = call(f"{serve(fight=crowd(path, foes=60)).players}tv")
    assert {*PARTY} <= {*page.locator(".tile .name").all_inner_texts()}
    expect(page.locator(".tile.active")).to_be_visible()
    expect(page.locator("#roll-call")).to_contain_text("and 35 more")


def test_the_camera_comes_close_and_follows(serve, call):
    combatants = [{"name": "Paco", "hp": 9, "at": [2, 2]}, {"name": "Jones", "hp": 9, "at": [5, 3]}]
    table = serve(combatants=combatants, map={"rows": f"{'.' * 60}\n" * 60})
    page = call(f"{table.players}tv")
    assert box_of(page.locator(".token .shape").first)["width"] > 30
    table.fight.do("place Jones 58,59")
    expect(page.locator("body")).to_have_attribute("data-step", "3")
    assert [label["shows"] for label in page.evaluate(LABELS, ".token .piece text")] == [True, True]


@pytest.mark.parametrize("screen", ["tv", "overlay"])
def test_the_game_masters_key_shows_only_the_players_view(serve, call, screen):
    table = serve("cobardes", "add Lurker side ghosts hp 75 secret", players=["mexico"])
    page = call(f"{table.players}{screen}?key={table.key}&lang=es")
    for line in ("damage Jones 3", "damage Lurker 9", "next"):
        table.fight.do(line)
    expect(page.locator("#turn .up")).to_contain_text("Jones")
    expect(page.locator("#turn .up-next")).to_contain_text("Lupe")
    expect(page.locator("#last-blow .harm")).to_contain_text("Jones")
    expect(page.locator('.tile[data-name="Paco"]')).to_contain_text("20/20")
    assert "Lurker" not in page.content()
    assert "17/20" not in page.content()
    assert faults_of(page) == []


def test_the_overlay_is_clear_by_itself(serve, call):
    page = call(f"{serve(players=['mexico']).players}overlay", (800, 600))
    for element in ("html", "body", "main"):
        expect(page.locator(element)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(page.locator("html")).to_have_css("color-scheme", "normal")  # a dark one has a canvas of its own
    expect(page.locator("#party .name")).to_have_text(["Paco", "Lupe"])


def test_the_television_says_when_it_is_not_live(serve, call):
    table = serve()
    with closing(Cable(table)) as cable:
        page = call(f"{cable.far_end.players}tv")
        expect(page.locator("#connection")).to_be_hidden()
        cable.pull()
        expect(page.get_by_text("Connection lost")).to_be_visible()
        table.fight.do("next")
        cable.is_plugged = True
        expect(page.locator("#turn .up")).to_contain_text("Jones")
        expect(page.locator("#connection")).to_be_hidden()


def test_a_caption_that_cannot_hold_everything_has_the_falls_and_the_harm_first(serve, call):
    table = serve("cobardes", "damage Jones, Smith, Lupe 99")
    rows = call(f"{table.players}tv").locator("#last-blow span")
    expect(rows.nth(1)).to_have_text("Down: Jones, Smith, Lupe")
    expect(rows.nth(2)).to_contain_text("Jones takes 99")


def test_a_long_name_takes_two_lines_on_a_full_screen_where_there_is_room(serve, call):
    combatants = [{"name": "Salteador del desfiladero", "count": 30, "hp": 9}]
    table = serve("cobardes", combatants=combatants, map={"size": [20, 20]})
    table.fight.do("damage Salteador del desfiladero 3 2")
    is_whole = "(name) => name.scrollWidth <= name.clientWidth && name.scrollHeight <= name.clientHeight + 2"
    names = call(f"{table.players}tv").locator(".tile .name")
    assert names.evaluate_all(f"(names) => names.map({is_whole})") == [True] * 30
