"""The pages, in Chromium."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from asalto.engine import Encounter
from support import asalto, cast
from support.looks import box_of
from support.serving import Cable, Served
from support.spanish import english_in

ROWS = "........\n.....~..\n........\n.2#.o.%.\n"
MARKUP = "<img src=x onerror=alert(1)></script><kbd>&amp;"  # no page has a `kbd` of its own


def on_a_map(grid="square", game="cobardes"):
    sheets = cast(game)["combatants"]
    for sheet, cell in zip(sheets, ([1, 1], [6, 1], [1, 3], [8, 3]), strict=True):
        sheet["at"] = cell
    return {"map": {"grid": grid, "rows": ROWS}, "combatants": sheets}


def card(page, name):
    return page.locator(f'#order [data-name="{name}"]')


def type_line(page, line):
    page.fill("#line", line)
    page.press("#line", "Enter")


def expect_step(page, step):
    expect(page.locator("body")).to_have_attribute("data-step", str(step))


def typed(fight):
    return [event.text for event in fight.events() if event.type in ("declared", "answered", "revised")]


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_clicks_and_keys_on_the_map_move_and_attack(serve, call, grid):
    table = serve(**on_a_map(grid))
    page = call(table.master)
    page.wait_for_selector(".reach")
    paco = box_of(page.locator('.token[data-name="Paco"] .shape'))
    lupe = box_of(page.locator('.token[data-name="Lupe"] .shape'))
    below = (paco["y"] + lupe["y"] + paco["height"]) / 2
    page.mouse.click(paco["x"] + paco["width"] * (1.15 if grid == "hex" else 0.5), below)
    expect_step(page, 3)
    page.click("#chosen .attacks button")
    page.click('.token[data-name="Jones"]')
    expect_step(page, 4)
    page.dblclick("#advance", delay=60)
    expect(page.locator("#standing")).to_contain_text("Jones")
    expect(page.locator("#chosen h2")).to_have_text("Jones")
    page.mouse.move(0, 0)
    page.press("#map", "ArrowRight")
    expect(page.locator("#pointed")).to_contain_text("move 7,1")
    page.press("#map", "Enter")
    expect_step(page, 6)
    assert typed(table.fight)[1:] == ["Paco: move 1,2", "Paco: attack Jones", "next", "Jones: move 7,1"]


def test_the_box_completes_refuses_and_undoes(serve, call):
    table = serve()
    page = call(table.master)
    page.locator("#line").press_sequentially("damage jo")
    expect(page.locator("#offers li")).to_have_text(["Jonesarmy 20/20"])
    page.press("#line", "Tab")
    page.press("#line", "Enter")
    expect(page.locator("#notice.refused")).to_be_visible()
    expect(page.locator("#line")).to_have_value("damage Jones")
    type_line(page, "damage Jones 7")
    expect(card(page, "Jones")).to_contain_text("13/20")
    page.keyboard.press("Control+z")
    expect(card(page, "Jones")).to_contain_text("20/20")
    page.keyboard.press("Control+Shift+z")
    expect(card(page, "Jones")).to_contain_text("13/20")
    page.click("#undo")
    expect_step(page, 2)
    page.fill("#line", "apply")
    card(page, "Smith").click()
    expect(page.locator("#line")).to_have_value("apply Smith ")
    type_line(page, "help attack")
    expect(page.locator("#reply-rows")).to_contain_text("attack")


def test_questions_are_answered_in_spanish_with_buttons_and_real_dice(serve, call):
    table = serve("cobardes", "option table_dice Paco")
    page = call(f"{table.master}&lang=es")
    page.click("#chosen .attacks button")
    page.click('#camps [data-name="Jones"]')
    expect(page.locator("#asked")).to_contain_text("1d20")
    page.fill("#answers input", "2")
    page.press("#answers input", "Enter")
    expect(page.locator("#question")).to_be_hidden()
    type_line(page, "forzar Jones: cargar Lupe arrollar dados 1 1")
    expect(page.locator("#answers > button")).to_have_count(2)
    choice = table.fight.state.question.options[0]
    page.locator("#answers > button").first.click()
    expect(page.locator("#question")).to_be_hidden()
    assert [event.choice for event in table.fight.events() if event.type == "answered"] == [None, choice]
    assert typed(table.fight)[2:4] == ["Paco: atacar Jones", "2"]


def test_an_ally_that_is_chosen_can_act(serve, call):
    table = serve("encuentros")
    page = call(table.master)
    card(page, "Beto").click()
    expect(page.locator("#chosen h2")).to_have_text("Beto")
    page.click("#chosen .attacks button")
    card(page, "Orco").click()
    expect_step(page, 3)
    assert typed(table.fight)[-1] == "Beto: attack Orco"


def test_scrubbing_shows_the_past_and_changes_nothing(serve, call):
    table = serve("cobardes", "damage Jones 5", *["next"] * 4, "damage Jones 5", *["next"] * 60)
    page, before = call(table.master), table.fight.events()
    page.locator("#scrubber").fill("1")
    expect(card(page, "Jones")).to_contain_text("20/20")
    page.press("#scrubber", "ArrowRight")
    expect(card(page, "Jones")).to_contain_text("15/20")
    page.click("#round-on")
    expect_step(page, 7)
    expect(page.locator("#standing")).to_contain_text("Round 2")
    page.click("#advance")
    expect(page.locator("#notice")).to_contain_text("This is the past")
    assert table.fight.events() == before
    step = table.fight.do("damage Jones 1").step
    expect(page.locator("#scrubber")).to_have_attribute("max", str(step - 1))
    expect_step(page, 7)
    page.click("#to-now")
    expect(card(page, "Jones")).to_contain_text("9/20")
    page.click("#earlier")
    expect(page.locator("#log li")).to_have_count(step)


def test_the_players_page_follows_live_and_catches_up_after_a_dropped_connection(serve, call):
    table = serve(players=["mexico"])
    with closing(Cable(table)) as cable:
        page = call(cable.far_end.players, size=(390, 844))
        expect(page.locator("input:not([type=range]), #advance")).to_have_count(0)
        table.fight.do("add Lurker hp 37 secret")
        table.fight.do("damage Paco 1")
        expect(card(page, "Paco")).to_contain_text("19/20")
        cable.pull()
        expect(page.locator("#connection")).to_contain_text("Connection lost")
        for line in ("undo", "damage Paco 2", "damage Jones 3"):
            table.fight.do(line)
        cable.is_plugged = True
        expect(page.locator("#connection")).to_have_text("Live")
        expect(page.locator("#log .line").nth(1)).to_have_text("damage Paco 2")
        expect(page.locator("#log .line")).to_have_count(3)
        expect(card(page, "Jones").locator(".figure")).to_have_text("took 3")
        assert "Lurker" not in page.content()


def test_the_players_page_moves_on_to_the_next_fight_on_the_same_port(call, tmp_path):
    for name in ("First", "Second"):
        Encounter.create({"rules": "cobardes", "title": name}, tmp_path / name).close()
    with closing(Served(tmp_path / "First")) as first:
        page = call(first.players)
    with closing(Served(tmp_path / "Second", port=first.port)):
        expect(page.locator("h1")).to_have_text("Second")


def test_markup_in_names_and_notes_stays_text_live_and_in_the_replay(serve, call, path, tmp_path):
    scenario = on_a_map()
    scenario["combatants"][1] |= {"name": MARKUP, "side": MARKUP}
    table = serve("cobardes", f"note {MARKUP}<!--", f'apply Paco "{MARKUP}"', title=MARKUP, **scenario)
    asalto("replay", path, "--html", tmp_path / "out.html")
    for address in (table.master, table.players, (tmp_path / "out.html").as_uri()):
        page = call(address)
        page.press("#scrubber", "End")
        expect(page.locator("#log .note")).to_have_text(f"Note: {MARKUP}<!--")
        expect(page.locator("h1")).to_have_text(MARKUP)
        expect(page.locator("#order .name").nth(1)).to_have_text(MARKUP)
        if address == table.master:
            card(page, MARKUP).click()
            expect(page.locator("#chosen h2")).to_have_text(MARKUP)
            page.click("#setup-toggle")
            expect(page.locator("#present")).to_contain_text(MARKUP)
            page.click("#seats-open")
            expect(page.locator("#seat-combatants")).to_contain_text(MARKUP)
        expect(page.locator("img[src=x], [onerror], kbd")).to_have_count(0)
    for screen in ("tv", "overlay"):
        page = call(table.players + screen)
        expect(page.locator("#turn .up-next bdi")).to_have_text(MARKUP)
        expect(page.locator("img[src=x], [onerror], kbd")).to_have_count(0)


def test_the_replay_works_from_a_file_with_no_network(serve, call, path, tmp_path):
    serve("encuentros", "move 2,1", "damage Orco 6", **on_a_map("hex", "encuentros"))
    asalto("replay", path, "--html", tmp_path / "out.html", "--lang", "es")
    page = call((tmp_path / "out.html").as_uri())
    expect(page.locator(".token")).to_have_count(4)
    expect(page.locator("#position")).to_have_text("Paso 1")
    page.click("#play")
    expect_step(page, 2)
    page.press("#scrubber", "End")
    expect(card(page, "Orco")).to_contain_text("14/20")
    expect(page.locator("#chart .series.all")).to_have_count(2)
    page.click("#theme")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    assert page.evaluate("performance.getEntriesByType('resource').length") == 0


def test_a_renamed_card_picks_out_its_line_on_the_chart(serve, call, path, tmp_path):
    serve("encuentros", "rename Orco Grishnak", "damage Orco 6")
    asalto("replay", path, "--html", tmp_path / "out.html")
    page = call((tmp_path / "out.html").as_uri())
    for key, name in (("End", "Grishnak"), ("Home", "Orco")):
        page.press("#scrubber", key)
        card(page, "Ana").hover()
        card(page, name).hover()
        expect(page.locator("#chart .picked")).to_have_attribute("data-of", name)


def test_the_pages_have_no_english_for_those_who_read_spanish(serve, call, path, tmp_path):
    table = serve("cobardes", "add Bandido hp 9 dice 1", "achieve enemies")
    asalto("replay", path, "--html", tmp_path / "out.html", "--lang", "es")
    replay = call((tmp_path / "out.html").as_uri())
    replay.press("#scrubber", "End")
    for page in (replay, call(f"{table.master}&lang=es"), call(f"{table.players}?lang=es")):
        expect(page.locator("#sides")).to_contain_text("enemigos")
        hints = page.evaluate(
            """[...document.querySelectorAll("*")].flatMap((each) =>
                ["title", "aria-label", "placeholder"].map((name) => each.getAttribute(name) ?? ""))"""
        )
        assert english_in(page.inner_text("body"), *hints) == {}


def test_a_crowd_with_long_names_fits_a_phone_and_a_television(serve, call):
    crowd = [
        {"name": "Pistolero de la frontera " * 3 + side, "side": side, "count": 15, "hp": 9} for side in "AB"
    ]
    table = serve(combatants=crowd, map={"size": [40, 20]})
    page = call(table.master, size=(390, 844))
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(page.locator("#advance")).to_be_in_viewport()
    page.set_viewport_size({"width": 1920, "height": 1080})
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [
        1920,
        1080,
    ]
    expect(page.locator("#order .active")).to_be_in_viewport()  # the game master can scroll to the rest
    television = call(f"{table.players}tv", size=(1920, 1080))
    expect(television.locator(".tile")).to_have_count(30)
    for tile in television.locator(".tile").all():
        expect(tile).to_be_in_viewport(ratio=0.99)


def test_a_long_fight_is_painted_from_its_end_and_then_gets_its_whole_timeline(serve, call):
    served = serve("cobardes", *["note x"] * 200)
    page = call(served.players)
    expect(page.locator("#scrubber")).to_have_attribute("max", "201")
    asked = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert "first=1" in next(address for address in asked if "/_/news" in address)
