"""A page acts only on what it has shown, and keeps the reader's place."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from asalto.engine import Encounter
from support import asalto
from support.looks import layout_faults
from support.tours import CROWD, OPENING

BLOWS = ("damage Jones 1", "damage Jones 2", "damage Jones 3", "damage Jones 4")


def replay_of(path, *options):
    asalto("replay", path, "--html", path.with_suffix(".html"), *options)
    return path.with_suffix(".html").as_uri()


def test_three_quick_clicks_on_undo_take_back_three_lines(serve, call):
    table = serve("cobardes", *BLOWS)
    page = call(table.master)
    page.click("#undo", click_count=3)
    expect(page.locator("#log .revises .verdict")).to_contain_text([*BLOWS[:0:-1]])
    assert table.fight.state.combatants["Jones"].hp == 19


def test_undo_and_clicks_are_refused_in_the_past_and_in_a_stale_tab(serve, call):
    table = serve("cobardes", *BLOWS)
    page = call(table.master)
    page.click("#step-back")
    expect(page.locator("#past")).to_contain_text("This is the past: step 5")
    expect(page.locator("#connection")).to_be_hidden()
    page.keyboard.press("Control+z")
    expect(page.locator("#notice")).to_contain_text("This is the past")
    page.click("#to-now")
    expect(page.locator("body")).to_have_attribute("data-step", "6")
    page.route("**/_/entries?*", lambda route: route.abort())  # it hears of the next line, but cannot draw it
    table.fight.do("damage Jones 5")
    before = table.fight.events()
    for act in (lambda: page.keyboard.press("Control+z"), lambda: page.click("#advance")):
        page.evaluate("document.getElementById('notice').textContent = ''")
        act()
        expect(page.locator("#notice")).to_contain_text("had not shown")
    assert table.fight.events() == before


def test_an_old_round_stays_in_sight_while_play_goes_on(serve, call):
    table = serve("cobardes", *["next"] * 45)
    page = call(table.players)
    old = page.locator('#log [data-step="10"]')
    old.scroll_into_view_if_needed()
    top = old.bounding_box()["y"]
    for _ in range(6):
        table.fight.do("next")
    expect(page.locator("body")).to_have_attribute("data-step", "53")
    assert old.bounding_box()["y"] == pytest.approx(top, abs=3)


def test_a_finger_on_the_chart_does_not_leave_the_present(serve, browser):
    table = serve("cobardes", *BLOWS)
    with closing(browser.new_page(has_touch=True, is_mobile=True)) as page:
        page.goto(table.players)
        page.wait_for_selector("body[data-step]")
        page.tap(".plot")
        expect(page.locator("#position")).to_have_text("Step 6")


def test_a_side_has_one_colour_on_every_screen_though_it_was_secret(serve, call, path):
    lines = ("add Lurker side ghosts hp 5 secret", "add Wolf side wolves hp 5", "reveal Lurker")
    table = serve("cobardes", *lines)
    looks = []
    for address in (table.master, table.players, replay_of(path)):
        page = call(address)
        page.press("#scrubber", "End")
        pieces = (page.locator(f'#order [data-name="{name}"] .piece') for name in ("Lurker", "Wolf"))
        looks.append([piece.get_attribute("class") for piece in pieces])
    assert looks == [["piece side-3", "piece side-2"]] * 3


def test_a_replay_is_readable_without_scripts(serve, browser, path):
    serve("cobardes", "attack Jones dice 15 3 4")
    with closing(browser.new_page(java_script_enabled=False)) as page:
        page.goto(replay_of(path))
        expect(page.get_by_text("Paco hits Jones")).to_be_visible()


def test_the_replays_log_never_covers_its_buttons(serve, call, path):
    serve("cobardes", *["next"] * 30, map={"size": [8, 8]})
    page = call(replay_of(path), size=(360, 640))
    page.press("#scrubber", "End")
    for down in range(0, 600, 100):
        covered = page.evaluate(
            """(down) => { scrollTo(0, down);
                const { x, y } = document.getElementById("step-back").getBoundingClientRect();
                return !!document.elementFromPoint(x + 9, y + 9)?.closest(".story") }""",
            down,
        )
        assert not covered
    assert layout_faults(page) == []


def test_a_game_masters_phone_has_the_order_without_a_map_and_brings_a_question_into_sight(serve, call):
    table = serve("cobardes", "option table_dice Paco")
    page = call(table.master, size=(360, 640))
    expect(page.locator("#order")).to_be_visible()
    expect(page.locator("#chosen")).to_have_attribute("aria-busy", "false")
    page.locator("#chart").scroll_into_view_if_needed()
    table.fight.do("attack Jones")
    expect(page.locator("#answers input")).to_be_in_viewport()


def test_a_closed_fight_has_nobody_up_and_no_dead_buttons(serve, call):
    page = call(serve("5e", "damage all foes 99", "end").master)
    expect(page.locator("#standing .outcome")).to_be_visible()
    page.locator("#order .card").first.click()
    expect(page.locator("#chosen[aria-busy=false] dl")).to_be_visible()
    expect(page.locator("#standing .up, #chosen button:visible")).to_have_count(0)


@pytest.mark.parametrize("width", [1024, 1280, 1440])
def test_the_map_stays_put_as_a_long_names_turn_is_spent(serve, call, path, width):
    table = serve(fight=Encounter.create(CROWD, path, seed="test"))
    table.fight.do(OPENING[0])
    page = call(f"{table.master}&lang=es", size=(width, 720))
    top = page.locator(".stage").bounding_box()["y"]
    table.fight.do("dodge")
    expect(page.locator(".budget span")).to_have_count(2)
    assert page.locator(".stage").bounding_box()["y"] == top


def test_the_keyboard_keeps_its_place_while_play_goes_on(serve, call):
    table = serve("cobardes", *BLOWS)
    page = call(table.master)
    for control in ('#order [data-name="Lupe"]', '#log [data-step="4"] button', "#order"):
        page.focus(control)
        step = table.fight.do("damage Lupe 1").step
        expect(page.locator("body")).to_have_attribute("data-step", str(step))
        expect(page.locator(control)).to_be_focused()
    page.click("#setup-toggle")
    page.get_by_label("The side of Lupe").focus()
    table.fight.do("remove Smith")
    expect(page.locator("#present li")).to_have_count(3)
    expect(page.get_by_label("The side of Lupe")).to_be_focused()


@pytest.mark.parametrize(
    ("opener", "dialog"),
    [("#help", "reply"), ("#finish", "ending"), ("#seats-open", "seats"), ("#log .opens", "step")],
)
def test_a_dialog_is_closed_by_its_button(serve, call, opener, dialog):
    page = call(serve().master)
    page.click(opener)
    page.locator(f"#{dialog}").get_by_role("button", name="Close").click()
    expect(page.locator(":modal")).to_have_count(0)
