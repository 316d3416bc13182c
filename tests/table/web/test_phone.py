"""A player's phone, in Chromium."""

import shlex
from contextlib import closing

import pytest
from playwright.sync_api import expect

from asalto.engine import Encounter
from support import asalto, cast, started
from support.looks import box_of, faults_of
from support.serving import Cable, Served, seated

PHONE = (360, 740)
ROUND = ("next",) * 4


@pytest.fixture
def phone(call):
    """Opens the page of a new seat."""
    return lambda table, *own, query="": call(seated(table, "Ana", *own).master + query, PHONE)


def typed(fight):
    return [(each.by, each.text) for each in fight.events() if each.type in ("declared", "answered")]


def saved(page, button, folder):
    with page.expect_download() as download:
        page.click(button)
    assert "key" not in download.value.url
    download.value.save_as(file := folder / download.value.suggested_filename)
    return file


def test_a_player_is_called_and_takes_a_turn_with_real_dice(serve, phone):
    table = serve("cobardes", "option table_dice army")
    page = phone(table, "Jones")
    page.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => ++window.buzzes; }")
    expect(page.locator("#cue")).to_have_text("Paco is up. You are next")
    expect(page.locator("#characters")).to_contain_text("20/20")  # though its side is not the players'
    expect(page.locator("#end-turn")).to_be_disabled()

    table.fight.do("next")
    expect(page.locator("#cue")).to_have_text("Your turn, Jones")
    assert (page.title().startswith("▶ Your turn"), page.evaluate("buzzes")) == (True, 1)
    page.locator("#chosen .attacks button").first.click()
    page.locator("#chosen .builder").get_by_role("button", name="Paco").click()
    faces = page.locator("#answers input")
    expect(faces).to_be_focused()
    expect(faces).to_have_attribute("inputmode", "numeric")
    page.keyboard.type("2\n")
    expect(page.locator("#cue")).to_have_text("Your turn, Jones")
    page.click("#end-turn")
    expect(page.locator("#cue")).to_have_text("Lupe is up")
    assert [by for by, _ in typed(table.fight)[-3:]] == ["Ana"] * 3
    page.click("#undo")
    expect(page.locator("#cue")).to_have_text("Your turn, Jones")


def test_a_private_question_reaches_its_phone_and_no_other(serve, phone, call):
    table = serve("cobardes", "add Lurker side ghosts hp 9 secret", "option table_dice ghosts")
    page = phone(table, "Lurker")
    other = call(seated(table, "Bea", "Paco").master, PHONE)
    assert table.send("check Lurker dex")["status"] == "asks"
    expect(page.locator("#cue")).to_have_text("A question for you")
    assert "Lurker" not in other.content()
    page.fill("#answers input", "7")
    page.press("#answers input", "Enter")
    expect(page.locator("#question")).to_be_hidden()


def test_ones_own_stay_in_sight_and_the_map_moves_them(serve, phone):
    sheets = [each | {"at": [1, row]} for row, each in enumerate(cast("cobardes")["combatants"], 1)]
    table = serve(map={"rows": ".....\n" * 4}, combatants=sheets)
    page = phone(table, "Paco", "Lupe", query="&lang=es")
    expect(page.locator("#chosen")).to_have_attribute("aria-busy", "false")
    assert faults_of(page) == []
    paco = box_of(page.locator('.token[data-name="Paco"] .shape'))
    page.mouse.click(paco["x"] + paco["width"] * 1.8, paco["y"] + paco["height"] / 2)
    expect(page.locator("#log")).to_contain_text("2,1")
    page.locator("#record").scroll_into_view_if_needed()
    expect(page.locator("#characters")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("has_key", [True, False])
def test_a_watcher_has_the_order_and_the_steps_but_no_actions(serve, call, has_key):
    table = serve()
    page = call(seated(table, "Eva").master if has_key else table.players, PHONE)
    expect(page.locator("#order .card")).to_have_count(4)
    expect(page.locator("#order")).to_be_visible()
    page.click('#log [data-step="2"] button')
    expect(page.locator("#explanation")).to_be_visible()
    expect(page.locator("#own, #chosen, #end-turn, #objection")).to_have_count(0)


def test_a_question_comes_with_its_attacker_and_a_roll_that_says_what_it_hides(serve, phone, call, path):
    mira = {"name": "Mira", "side": "heroes", "hp": 27, "spellcasting": "int", "slots": [2]}
    everyone = [mira | {"spells": ["shield"]}, {"name": "Ogre", "hp": 60, "weapons": ["club"]}]
    fight = Encounter.create({"rules": "5e", "players": ["heroes"], "combatants": everyone}, path)
    for line in ("start dice 1 20", "attack Mira dice 12"):
        fight.do(line)
    table = serve(fight=fight)
    page = phone(table, "Mira")
    expect(page.locator("#asked")).to_contain_text("against Ogre with Shield")
    expect(page.locator("#asking")).to_contain_text("= 12, before any hidden modifiers")
    assert faults_of(page) == []
    told = [asalto("explain", path, "3", "--view", view).out for view in ("players", "full")]
    assert ["hidden" in each for each in told] == [True, False]
    assert "hidden" not in asalto("explain", path, "2", "--view", "players").out  # Mira's own


def test_a_player_disputes_a_step_and_sees_what_comes_of_it(serve, phone):
    table = serve("cobardes", "damage Paco 4")
    page = phone(table, "Paco")
    expect(page.locator(".story .hint")).to_contain_text("dispute")
    page.click('#log [data-step="3"] button')
    page.fill("#objection", "I had cover")
    page.press("#objection", "Enter")
    expect(page.locator("#reminders")).to_contain_text("I had cover")
    expect(page.locator("#step .disputed")).to_be_visible()
    page.fill("#objection", "and")
    table.fight.do("amend 3 damage Paco 2")
    expect(page.locator("#explanation")).to_contain_text("Paco takes 2")
    expect(page.locator("#step .disputed")).to_have_count(0)
    expect(page.locator("#objection")).to_have_value("and")


def test_the_saved_commands_pass_on_the_record_and_on_the_fight(serve, phone, path, tmp_path, monkeypatch):
    table = serve("cobardes", "note secret: ambush", *ROUND * 2)
    page = phone(table, "Paco")
    page.click("#record summary")
    expect(page.locator("#seal-count")).to_contain_text("2")
    record, seals = (saved(page, f"#save-{what}", tmp_path).read_text() for what in ("record", "seals"))
    assert record == asalto("export", path, "--view", "players").out
    assert page.url.partition("key=")[2] not in record + seals
    monkeypatch.chdir(tmp_path)
    commands = [shlex.split(row) for row in seals.replace("FIGHT", path.name).splitlines() if "--seal" in row]
    assert [asalto(*words[1:]).status for words in commands] == [0, 0]


def test_a_phone_keeps_the_seals_of_a_past_that_is_rewritten(call, path, tmp_path):
    with started(path=path) as fight, closing(Served(path)) as table:
        address = seated(table, "Ana", "Paco").master
        asalto("backup", path, tmp_path / "forged.asalto")
        for line in ROUND:
            fight.do(line)
        page = call(address, PHONE)
        expect(page.locator("#seal-count")).to_contain_text("1")
    asalto("play", tmp_path / "forged.asalto", stdin="\n".join(["damage Paco 9", *ROUND]).encode())
    with closing(Served(tmp_path / "forged.asalto", port=table.port)) as table:
        page.goto(seated(table, "Ana", "Paco").master)
        expect(page.locator("#rewritten")).to_be_visible()
        page.click("#record summary")
        record, seals = (saved(page, f"#save-{what}", tmp_path) for what in ("record", "seals"))
    assert asalto("audit", record, *seals.read_text().splitlines()[1].split()[3:]).status == 1


def test_a_phone_catches_up_after_a_drop_and_is_told_of_a_revocation(serve, call):
    table = serve()
    with closing(Cable(table)) as cable:
        page = call(f"{cable.far_end.players}?key={seated(table, 'Ana', 'Jones').key}", PHONE)
        cable.pull()
        expect(page.locator("#connection")).to_have_attribute("data-state", "offline")
        table.fight.do("next")
        cable.is_plugged = True
        expect(page.locator("#cue")).to_have_text("Your turn, Jones")
        table.ask("/seats/Ana", key=True, method="DELETE")
        expect(page.locator("#cue")).to_contain_text("revoked")
        expect(page.locator("#end-turn")).to_be_hidden()


def test_a_phone_that_was_locked_catches_up_when_it_wakes(serve, phone):
    lock = """(value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    table = serve()
    page = phone(table, "Jones")
    expect(page.locator("#connection")).to_have_attribute("data-state", "live")
    page.evaluate(lock, True)
    expect(page.locator("#connection")).to_have_attribute("data-state", "connecting")
    table.fight.do("next")
    page.evaluate(lock, False)
    expect(page.locator("#cue")).to_have_text("Your turn, Jones")


def test_a_player_goes_on_playing_when_more_foes_come_after_the_win(serve, phone):
    table = serve("cobardes", "damage Jones 99", "damage Smith 99")
    page = phone(table, "Paco")
    expect(page.locator("#cue")).to_have_text("won by mexico")
    table.fight.do("add Rider side army hp 9")
    expect(page.locator("#cue")).to_have_text("Your turn, Paco")
    expect(page.locator("#end-turn")).to_be_enabled()
