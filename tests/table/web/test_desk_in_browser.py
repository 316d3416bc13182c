"""The desk, in Chromium: looking, pointing, and what is shown before the click."""

import re

from playwright.sync_api import expect

from asalto.engine import Encounter
from support.hands import point_of
from support.looks import faults_of

CAST = [
    {"name": "Mira", "side": "magos", "hp": 27, "level": 5, "spellcasting": "int", "at": [1, 1]}
    | {"slots": [4, 3, 2, 1], "spells": ["fireball", "fire-bolt"], "weapons": ["shortbow"]},
    {"name": "Ogro", "hp": 90, "at": [8, 1]},
    {"name": "Trasgo", "hp": 90, "at": [9, 2]},
]


def lair(serve, path, *lines):
    fight = Encounter.create({"rules": "5e", "map": {"rows": "..........\n" * 4}, "combatants": CAST}, path)
    for line in ("start dice 20 5 1", *lines):
        fight.do(line)
    return serve(fight=fight)


def press(page, label):
    page.locator("#chosen").get_by_role("button", name=re.compile(f"^{label}$", re.IGNORECASE)).click()


def token(page, name):
    return page.locator(f'.token[data-name="{name}"]')


def expect_played(page, table, line):
    expect(page.locator("#chosen .builder")).to_be_hidden()
    expect(page.locator("#log")).to_contain_text(line, ignore_case=True)
    expect(page.locator("#chosen")).to_have_attribute("aria-busy", "false")
    return [event.text for event in table.fight.events() if event.type == "declared"]


def test_looking_never_acts_and_a_refused_line_does_not_catch_the_next_click(serve, call, path):
    table = lair(serve, path)
    page = call(table.master)
    page.fill("#line", "attack nobody")
    page.press("#line", "Enter")
    expect(page.locator("#line")).to_have_value("attack nobody")
    token(page, "Ogro").click()
    expect(page.locator("#chosen h2")).to_have_text("Ogro")
    press(page, "−5")
    expect_played(page, table, "damage Ogro 5")
    page.locator("#chosen details", has_text="Conditions").get_by_role("button", name="poisoned").click()
    expect_played(page, table, "apply Ogro poisoned")
    page.click("text=Edit the sheet")
    page.locator("#chosen").get_by_label("defence").fill("17")
    page.keyboard.press("Tab")
    expect_played(page, table, "set Ogro defence 17")
    press(page, "Back to Mira")
    expect(page.locator("#chosen h2")).to_have_text("Mira")
    expect(page.locator(".reach")).to_be_visible()
    page.mouse.move(*point_of(page, 3, 2))
    expect(page.locator(".glimpse")).to_contain_text("10 ft")
    expect(page.locator(".way")).to_be_visible()
    page.mouse.click(*point_of(page, 3, 2))
    assert len(expect_played(page, table, "Mira: move 3,2")) == 5


def test_an_attack_shows_its_odds_and_then_takes_real_dice_with_nothing_moving(serve, call, path):
    table = lair(serve, path, "option table_dice Mira")
    page = call(table.master)
    press(page, "attack")
    expect(page.locator(".builder")).to_be_visible()
    token(page, "Ogro").hover()
    expect(page.locator(".glimpse")).to_contain_text("%")
    before = page.locator("#map").bounding_box()
    token(page, "Ogro").click()
    expect(page.locator("#answers input")).to_be_focused()
    assert page.locator("#map").bounding_box() == before
    page.keyboard.type("1\n")
    expect(page.locator("#question")).to_be_hidden()
    assert expect_played(page, table, "[1]")[2:] == ["Mira: attack Ogro"]


def test_a_blast_is_drawn_before_and_after_with_its_level_and_dice_given_by_pointing(serve, call, path):
    table = lair(serve, path)
    page = call(f"{table.master}&lang=es")
    press(page, "bola de fuego")
    press(page, "4")
    expect(page.locator(".builder code")).to_contain_text("nivel 4")
    page.click(".clauses summary")
    page.get_by_label("Dados reales").fill("6 6")
    page.mouse.click(*point_of(page, 9, 1))
    expect(page.locator(".plans .area")).to_be_visible()
    expect(page.locator(".token.caught")).to_have_count(2)
    assert faults_of(page, (360, 1280)) == []
    press(page, "Hacerlo")
    assert expect_played(page, table, "nivel 4")[-1].endswith("9,1 dados 6 6")
    expect(page.locator(".under .area")).to_be_visible()
    page.click("text=Editar la ficha")
    assert faults_of(page, (360, 1280)) == []


def test_real_dice_have_a_box_each_or_a_total_and_are_refused_beside_them(serve, call):
    table = serve("cobardes", "option table_dice Paco", "Paco: roll 2d6")
    page = call(table.master)
    boxes, complaint = page.locator("#answers input"), page.locator("#answers .refused")

    def rolled():
        expect(page.locator("#question")).to_be_hidden()
        return [event for event in table.fight.events() if event.type == "rolled"][-1]

    def asked(dice, count):
        table.fight.do(f"Paco: roll {dice}")
        expect(boxes).to_have_count(count)
        expect(boxes.first).to_be_focused()

    expect(page.get_by_label("d6 #1")).to_be_focused()
    page.keyboard.type("5\n")
    expect(complaint).to_contain_text("in its own box")
    page.keyboard.type("7\n")
    expect(complaint).to_contain_text("no 7")
    expect(page.locator("#notice")).to_be_empty()
    assert faults_of(page, (360, 1280)) == []
    page.get_by_role("button", name="Give a total").click()
    page.keyboard.type("7\n")
    assert (rolled().origin, rolled().total) == ("called", 7)
    for typed in ("1 2034\n", "1 20 3 4\n"):
        asked("2d20+2d6", 4)
        page.keyboard.type(typed)
        assert rolled().faces == (1, 20, 3, 4)
    asked("40d6", 40)
    page.keyboard.insert_text("3, 4 " * 20)
    page.keyboard.press("Enter")
    assert rolled().faces == (3, 4) * 20
    table.fight.do("option called_totals yes")
    asked("2d6", 1)
    page.keyboard.type("11\n")
    assert rolled().total == 11


def test_a_laptop_shows_conditions_and_the_whole_of_an_attack_at_once(serve, call, path):
    table = lair(serve, path)
    page = call(table.master, (1366, 768))
    page.locator("#chosen").get_by_role("button", name="blinded").click(trial=True)
    assert page.locator("#chosen").evaluate("(panel) => panel.scrollTop") == 0
    table.fight.do("attack Ogro dice 19 3")
    expect(page.locator("#log li", has_text="Mira hits")).to_be_in_viewport(ratio=1)
