"""A past step is disputed and corrected without typing a line, and the correction stays in sight."""

import pytest
from playwright.sync_api import expect

from support import asalto
from support.looks import faults_of
from support.serving import seated

ATTACK = "attack Jones dice 15 3 4"


def hp(table, *names):
    return [table.fight.state.combatants[name].hp for name in names]


def opened(call, table, step, language="en"):
    page = call(f"{table.master}&lang={language}")
    page.click(f'#log [data-step="{step}"]')
    return page


def confirm(page, line):
    expect(page.locator("#whatif code")).to_have_text(line)
    page.click("#confirm")
    expect(page.locator("#step-title")).to_have_text("The correction has been made")
    page.keyboard.press("Escape")


def log_of(client, key):
    """The rows of every undo and correction that a page would show."""
    bookmark = client.ask("/", key=key).text.split('"bookmark":"')[1].split('"')[0]
    news = client.ask(f"/_/news?bookmark={bookmark}", key=key).json

    def entries(steps):
        return client.ask(f"/_/entries?steps={','.join(map(str, steps))}", key=key).json if steps else []

    earlier = [step for each in entries([p[0] for p in news["points"]]) for step in each.get("revisions", [])]
    return [words for each in entries([*earlier, *news["revisions"]]) for _, words in each["rows"]]


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(
    ("change", "left"),
    [
        ({"targets": ["Smith"]}, [20, 10]),
        ({"faces": {0: [2]}}, [20, 15]),
        ({"faces": {1: [1, 1]}}, [18, 15]),
        ({"bonuses": [{"value": -12, "reason": 'thick "smoke"'}]}, [20, 15]),
        ({"edge": "advantage"}, [13, 15]),
    ],
)
def test_each_part_of_a_step_is_changed_alone(serve, change, left, language):
    table = serve("cobardes", ATTACK, "next")
    words = table.ask(f"/_/amendment?step=3&lang={language}", change, key=True).json
    table.fight.do(f"amend 3 {words}")
    assert hp(table, "Jones", "Smith") == left


def test_a_preview_records_nothing_and_says_what_it_cannot_know_or_do(serve):
    table = serve("cobardes", "attack Jones dice 2")
    before = table.fight.events()
    assert table.ask("/_/supposed", b"amend 3 dice 15", key=True).json["certain"] is False
    assert table.ask("/_/supposed", b"amend 3 attack Nobody", key=True).status == 422
    assert table.ask("/_/supposed", b"next", key=True).status == 422
    assert table.ask("/_/amendment?step=3", {"colour": 1}, key=True).json["code"] == "bad-body"
    assert table.ask("/_/changeable?step=1", key=True).json is None
    assert table.fight.events() == before


def test_a_target_a_die_and_a_forgotten_blow_by_pointing(serve, call):
    table = serve("cobardes", ATTACK, "next")
    page = opened(call, table, 3)
    expect(page.locator("#explanation")).to_contain_text("Paco hits Jones")
    page.get_by_label("Target").select_option("Smith")
    page.get_by_label("2d6: die 2").fill("6")
    expect(page.locator(".comparison tr", has_text="Smith").locator("ins").first).to_have_text("8/15")
    assert hp(table, "Jones") == [13]
    confirm(page, "amend 3 attack Smith dice 15 3 6")
    expect(page.locator("#log .revises")).to_contain_text("Taken back: Paco: attack Jones")
    page.click('#log [data-step="6"]')
    expect(page.get_by_label("2d6: die 2")).to_have_value("6")
    page.get_by_label("Add what was forgotten").check()
    page.get_by_label("Just before this step").select_option("Damage")
    page.locator("#step").get_by_label("Amount").fill("2")
    confirm(page, "insert 6 damage Smith 2")
    assert hp(table, "Jones", "Smith") == [20, 6]


def test_cover_is_found_from_changing_a_step_and_is_for_its_target(serve, call):
    page = opened(call, serve("cobardes", ATTACK), 3)
    page.get_by_role("button", name="Add cover").click()
    expect(page.get_by_label("Which")).to_be_focused()
    page.keyboard.press("ArrowDown")
    confirm(page, "insert 3 apply Jones quarter-cover")


def test_an_answer_is_changed_by_pointing(serve, call):
    table = serve("cobardes", "force Jones: charge Lupe overrun dice 1 1")
    first, second = table.fight.state.question.options
    table.fight.do(first)
    page = opened(call, table, 4)
    page.get_by_label("Change an answer").check()
    page.locator("#correction select:visible").select_option(second)
    confirm(page, f"amend 4 {second}")
    assert [event.choice for event in table.fight.events() if event.type == "answered"][-1] == second


def test_a_players_dispute_waits_for_the_game_master_under_both_numbers(serve, call):
    table = serve("cobardes", "nota secreto: oro", "atacar Jones dados 15 3 4", players=["mexico"])
    page = call(f"{table.master}&lang=es")
    assert seated(table, "Ana", "Paco").send("dispute 3 había humo")["status"] == "done"
    expect(page.locator('#log [data-step="4"] small')).to_have_text("j3")
    assert "j3: los jugadores" in page.get_attribute('#log [data-step="4"] button', "title")
    page.get_by_role("button", name="Disputas: 1").click()
    expect(page.locator("#step")).to_contain_text("lo conocen como paso 3")
    expect(page.locator("#step .disputed")).to_contain_text("había humo")
    page.get_by_label("Tacharlo").check()
    expect(page.locator("#confirm")).to_be_enabled()
    faults = faults_of(page)
    page.get_by_role("button", name="Zanjar").click()
    expect(page.locator("#disputes")).to_be_hidden()
    expect(page.locator("#step .disputed")).to_have_count(0)  # the dialog has been drawn anew
    page.fill("#objection", "otra vez")
    page.press("#objection", "Enter")
    expect(page.locator("#step .disputed")).to_contain_text("otra vez")
    assert faults == []


def test_a_correction_is_in_everyones_log_with_what_it_dropped_and_the_seals_before_it(serve, path, tmp_path):
    table = serve("cobardes", "note secret: gold", ATTACK, players=["mexico"])
    seals = [table.fight.do("next").seal for _ in range(8)]
    table.fight.do("insert 4 apply Paco dead")
    masters, players = log_of(table, True), log_of(table, False)
    noted = [[row for row in rows if row.startswith("Seal")] for rows in (masters, players)]
    assert noted[0] == noted[1]
    assert len(noted[0]) == len([*filter(None, seals)]) == 2
    asalto("replay", path, "--html", tmp_path / "out.html", "--view", "players")
    for text in (str(masters), str(players), (tmp_path / "out.html").read_text(encoding="utf-8")):
        assert "Dropped: Paco: attack Jones" in text


def test_an_undo_is_in_the_log_unless_nothing_visible_changed(serve):
    table = serve("cobardes", "note secret: gold", "undo", "damage Paco 1", "undo")
    taken_back = [sum("Taken back" in row for row in log_of(table, key)) for key in (True, False)]
    assert taken_back == [2, 1]


def test_a_die_is_changed_on_a_roll_that_has_a_bonus_die(serve):
    served = serve("generic", 'apply Ana "bless" +1d4 attack', "attack Ogro dice 14 3 5")
    rolls = served.ask("/_/changeable?step=4", key=True).json["rolls"]
    assert [roll["faces"] for roll in rolls] == [[14], [3], [5]]
    line = served.ask("/_/amendment?step=4", {"faces": {0: [18]}}, key=True).json
    events = served.send(f"amend 4 {line}")["events"]
    faces = {event["purpose"]: event["faces"] for event in events if event["type"] == "rolled"}
    assert faces == {"attack": [18], "bonus": [3], "damage": [5]}
    assert served.ask("/_/changeable?step=4", key=True).json["typed"] == "dice 18 3 5"
