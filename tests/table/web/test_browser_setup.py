"""From the lobby to the first turn, without typing a line."""

import pytest
from playwright.sync_api import expect

from support import cast
from support.hands import Mouse
from support.looks import faults_of
from support.serving import seated

GANG = "name,hp\nBandido,9\nJefe,20\n"
WYRM = "Bog Wyrm\nLarge Dragon, Unaligned\nAC 14\nHP 60 (8d10 + 16)\nSpeed 20 ft.\n"


@pytest.fixture
def lobby(call):
    """Opens a host's lobby, in a page whose faults fail the test."""

    def lobby(club, query=""):
        page = call(club.new_fight("monday", cast("cobardes"), "option called_totals true").master)
        page.goto(club.master + query)
        return page

    return lobby


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, name):
    page.get_by_role("radio", name=name).check()


def told(page, words):
    expect(page.locator("#setup-status")).to_contain_text(words)


def field(page, label):
    return page.locator(f'#newcomer label:has(b:text-is("{label}")) :is(input, select)')


def pick(page, label, name):
    field(page, label).fill(name)
    field(page, label).press("Enter")


def drop(page, name, text):
    script = """([name, text]) => {
        const carried = new DataTransfer();
        carried.items.add(new File([text], name));
        return carried;
    }"""
    page.dispatch_event("#setup", "drop", {"dataTransfer": page.evaluate_handle(script, [name, text])})


def switched_on(fight):
    lists = fight.ask("/_/setup/switches", key=True).json.values()
    return {switch["id"] for switches in lists for switch in switches if switch["is_on"]}


def test_a_fight_is_set_up_and_started_by_pointing(host, lobby):
    page = lobby(club := host(rosters=0))  # so that each line misses its roster
    page.get_by_label("Its name").fill("Cañón & 50%")
    press(page, "New fight: Infierno de Cobardes")
    page.locator("#newcomer").get_by_label("Name").fill("O'Hara")
    page.locator("#newcomer").get_by_label("Health").fill("20")
    for weapon in ("revolver", "knife"):
        pick(page, "Weapons", weapon)
    press(page, "Add to the fight")
    told(page, "O'Hara joins")

    drop(page, "book.pdf", "%PDF-1.7")
    told(page, "book.pdf")
    drop(page, "gang.csv", GANG)
    for name in ("Jefe", "Bandido"):
        press(page, f"Add {name}")
        told(page, f"{name} joins")
    press(page, "Remove Jefe")
    expect(page.locator("#present li")).to_have_count(2)

    press(page, "Next: the map")
    press(page, "Draw the map")
    told(page, "16 by 10")
    fight = club.at("Cañón & 50%")
    Mouse(page).drag(fight.send("state")["state"]["combatants"]["O'Hara"]["at"], (8, 3))
    told(page, "8,3")
    choose(page, "Wall")
    Mouse(page).drag((7, 1), (8, 2))
    told(page, "wall 7,1 to 8,2")
    choose(page, "Door")
    for key in ("ArrowRight", "Enter", "ArrowDown", "Enter"):
        page.locator("#map").press(key)
    told(page, "door 9,2 south closed")

    press(page, "Next: the sides")
    page.locator("#switches-players").get_by_label("Heroes").check()
    page.locator("#switches-table_dice").get_by_label("O'Hara").check()
    expect(page.locator("#log")).to_contain_text("table_dice")
    expect(page.locator("#setup-status")).to_be_empty()
    page.locator("#surprise").select_option("Heroes")
    press(page, "Start the fight")
    expect(page.locator("#asked")).to_contain_text("O'Hara")
    state = fight.send("state")["state"]
    assert {"players/Heroes", "table_dice/O'Hara"} <= switched_on(fight)
    assert state["combatants"]["O'Hara"]["weapons"] == ["revolver", "knife"]
    assert state["combatants"]["Bandido"]["hp"] == 9


def test_last_weeks_party_meets_a_pasted_monster_and_a_player_gets_a_seat(host, lobby):
    page = lobby(club := host())
    press(page, "New fight: Fifth edition (SRD 5.2.1)")
    choose(page, "Last party")
    page.locator("#earlier-fight").select_option("monday")
    page.locator("#whole-sides button").first.click()
    told(page, "Paco joins")
    choose(page, "Paste")
    page.locator("#stat-block").fill(WYRM)
    press(page, "Read it")
    press(page, "Add Bog Wyrm")
    told(page, "Bog Wyrm joins")
    assert "called_totals/" in switched_on(club.at("Fight"))
    press(page, "Next: the map")
    page.locator("#map-grid").select_option("line")
    press(page, "Draw the map")
    page.locator('.token[data-name="Bog Wyrm"]').drag_to(page.locator("#map"))
    told(page, "Bog Wyrm is set down")
    press(page, "Next: the sides")
    press(page, "Start the fight")
    expect(page.locator("#setup")).to_be_hidden()

    press(page, "Players")
    expect(page.locator("#here-only")).to_contain_text("Let this network in")
    page.get_by_label("The player's name").fill("Ana/Luz")
    page.locator("#seat-combatants").get_by_label("Paco").check()
    press(page, "Give a seat")
    key = page.get_by_label("The address for Ana/Luz").input_value().partition("key=")[2]
    assert club.at("Fight", key).send("state")["status"] != "refused"
    press(page, "Revoke the seat of Ana/Luz")
    expect(page.locator("#seats-status")).to_contain_text("no longer works")
    assert club.at("Fight", key).send("state")["code"] == "wrong-key"


def test_the_lobby_copies_downloads_imports_and_finds(host, lobby):
    page = lobby(host(), "&lang=es")
    press(page, "Copiar monday")
    with page.expect_download() as download:
        page.get_by_role("link", name="Descargar monday (copia)").click()
    file = {"name": "Cañón.asalto", "mimeType": "x/y", "buffer": download.value.path().read_bytes()}
    page.set_input_files("#fight-file", file)
    expect(page.locator("#fights div a")).to_have_text(["Cañón", "monday (copia)", "monday"])
    page.locator("#fight-search").fill("canon cobardes")
    assert faults_of(page, widths=(360, 1024)) == []
    page.locator("#fights div a").click()
    page.get_by_role("link", name="Todos los combates").click()
    expect(page.locator("#fights li")).to_have_count(3)


def test_a_caster_is_made_in_one_place_and_a_refusal_marks_its_field(host, call):
    fight = host().new_fight("den", {"rules": "5e"}, "add Bruna")
    page = call(fight.master)
    page.set_viewport_size({"width": 1280, "height": 720})
    page.locator("#newcomer").get_by_label("Name").fill("Mira")
    for label, value in {"Level": "5", "INT": "18", "Slots": "4 3 lots"}.items():
        field(page, label).fill(value)
    for spell in ("magic missile", "shield", "fireball"):
        pick(page, "Spells", spell)
    press(page, "Remove shield")
    expect(page.locator("#newcomer > .primary")).to_be_in_viewport(ratio=1)
    press(page, "Add to the fight")
    told(page, "Slots: ")
    expect(field(page, "Slots")).to_have_attribute("aria-invalid", "true")
    expect(field(page, "Slots")).to_be_focused()
    field(page, "Slots").fill("4 3 2")
    press(page, "Add to the fight")
    told(page, "Mira joins")
    mira = fight.send("state")["state"]["combatants"]["Mira"]
    assert [spell in str(fight.send("sheet Mira")["text"]) for spell in ("Fireball", "Shield")] == [
        True,
        False,
    ]
    assert [mira["counters"][f"slot-{level}"] for level in (1, 2, 3)] == [4, 3, 2]
    expect(page.locator("#newcomer .choices button, #newcomer [aria-invalid]")).to_have_count(0)


def test_a_sheet_is_edited_during_set_up(host, call):
    fight = host().new_fight("den", {"rules": "5e"}, "add Bruna hp 44", "add Mira hp 9")
    page = call(fight.master)
    press(page, "Edit Bruna")
    for label, value, words in (("name", "Runa", "Runa"), ("name", "Una", "Una"), ("defence", "18", "18")):
        page.locator("#editor").get_by_label(label, exact=True).fill(value)
        page.keyboard.press("Tab")
        expect(page.locator("#editor-status")).to_contain_text(words)
    expect(page.locator("#editor-title")).to_have_text("Una")
    assert faults_of(page, (360, 1280), "#editor") == []
    assert [each["defence"] for each in fight.send("state")["state"]["combatants"].values()] == [18, 10]
    page.keyboard.press("Escape")
    page.locator('#order .card[data-name="Mira"]').click()
    expect(page.locator("#editor-title")).to_have_text("Mira")


def test_a_files_sheet_hides_the_games_of_the_same_name(host, call):
    page = call(host().new_fight("den", {"rules": "5e"}).master)
    choose(page, "Search")
    expect(page.locator("#found li").first).to_be_visible()
    drop(page, "mine.csv", "name,hp\nOgre,7\n")
    expect(page.locator("#found li").first).to_contain_text("Health 7")
    page.locator("#sheet-search").fill("ogre")
    expect(page.get_by_role("button", name="Add Ogre", exact=True)).to_have_count(1)


def seats_in(fight):
    return {seat["player"]: seat["combatants"] for seat in fight.ask("/seats", key=True).json}


def test_the_party_and_its_seats_go_on_to_the_next_fight(host, call):
    club = host()
    party = ["add Bruna, Mira, Odo side Heroes hp 20", "add Ogre", "option players Heroes"]
    cave = club.new_fight("Cave", {"rules": "5e"}, *party)
    old = seated(cave, "Ana", "Bruna", "Odo").key
    seated(cave, "Blas", "Mira")
    for line in ("start", "damage Bruna 5", "apply Odo dead", "rename Mira Mirabel", "end"):
        assert cave.send(line)["status"] != "refused", line
    page = call(club.at("Cave").master)
    press(page, "Next fight")
    assert faults_of(page, (360, 1280)) == []
    page.locator("#ending").get_by_role("button", name="Next fight").click()
    expect(page.locator("#present b")).to_have_text(["Bruna", "Mirabel"])
    sequel = club.at("Cave 2")
    assert sequel.send("state")["state"]["combatants"]["Bruna"]["hp"] == 15
    assert "players/Heroes" in switched_on(sequel)
    assert seats_in(sequel) == {"Ana": ["Bruna"], "Blas": ["Mirabel"]}
    assert club.at("Cave 2", old).send("state")["code"] == "wrong-key"

    other = club.new_fight("Road", {"rules": "5e"})
    page.goto(club.at("Road").master)
    choose(page, "Last party")
    page.locator("#earlier-fight").select_option("Cave")
    expect(page.locator("#brought-options")).to_have_text("The players' side: Heroes.")
    expect(page.locator("#notes")).not_to_contain_text("option")
    press(page, "Add Mirabel")
    told(page, "New seats")
    assert seats_in(other) == {"Blas": ["Mirabel"]}


@pytest.mark.parametrize("foes", [2, 14])
def test_a_name_is_not_broken_in_mid_word(host, call, foes):
    lines = ["add Commoner side Heroes", "add Paladin side Heroes hp 120", f"add Hobgoblin x{foes} hp 110"]
    fight = host().new_fight("den", {"rules": "5e"}, *lines)
    page = call(fight.master)
    page.set_viewport_size({"width": 1280, "height": 720})
    broken = """(names) => names.filter((name) => {
        const word = new Range(), letters = document.createTreeWalker(name, NodeFilter.SHOW_TEXT).nextNode();
        word.setStart(letters, 0);
        word.setEnd(letters, letters.data.split(" ")[0].length);
        return word.getClientRects().length > 1;
    }).map((name) => `${name.closest("[id]").id}: ${name.textContent}`)"""
    expect(page.locator("#setup")).to_be_visible()
    before = page.locator(".card .name").evaluate_all(broken)
    fight.send("start")
    expect(page.locator("#setup")).to_be_hidden()
    assert before + page.locator(".card .name").evaluate_all(broken) == []


def test_a_fight_that_has_started_does_not_open_its_set_up_while_it_loads(host, call):
    club = host()
    club.new_fight("den", {"rules": "generic"}, "add Ana, Orc", "start")
    page = call(club.at("den").master)
    page.route("**/_/news?*", lambda route: route.abort())
    page.reload()
    expect(page.locator("#to-lobby")).to_be_visible()  # the set-up's form has come
    assert page.is_hidden("#setup")
