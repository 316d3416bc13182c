"""Each game from the lobby to the win, by pointing, with one player at a phone.

The lobby picks the seed, so every outcome is made certain by real dice or by the figures.
"""

from contextlib import ExitStack, closing
from importlib.metadata import EntryPoint

import pytest
from playwright.sync_api import expect

from asalto.engine import registry
from support import TESTS, asalto
from support.evening import WATCH_THE_BOX, Master, Player
from support.hands import Finger, Keyboard, Mouse
from support.looks import faults_of
from support.map_files import picture, write_map

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
TABLET = {"viewport": {"width": 1180, "height": 820}, "has_touch": True, "is_mobile": True}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
WYRM = """Bog Wyrm
Large Dragon, Unaligned
AC 12 Initiative +0 (10)
HP 9 (1d10 + 4)
Speed 20 ft.
Actions
Multiattack. The wyrm makes two Bite attacks.
Bite. Melee Attack Roll: +7, reach 5 ft. Hit: 7 (1d6 + 4) Piercing damage.
"""


class Evening:
    def __init__(self, open_page, club, folder, game, hand, language):
        self._open_page, self._folder, self._language = open_page, folder, language
        page = open_page(f"{club.master}&lang={language}", TABLET if hand is Finger else LAPTOP)
        self.master, self._fight = Master(hand(page), language), club.at("Tonight")
        self.master.make_fight(game)

    def _card(self, name):
        return self._fight.ask("/state", key=True).json["combatants"][name]

    def place(self, places):
        for name, cell in places.items():
            self.master.place(name, self._card(name)["at"], cell)
            assert self._card(name)["at"] == list(cell)

    def seat(self, name):
        page = self._open_page(self.master.give_seat("Ana", name), PHONE)
        page.wait_for_selector("body[data-step]")
        self.player = Player(Finger(page), self._language)
        return self.player

    def is_won(self, words):
        """On both pages. The game master ends it, and the player's record agrees with the fight's."""
        master, player = self.master, self.player
        master.sees(".outcome", words)
        player.sees("#cue", words)
        master.press("ending-end")
        with player.step():
            master.press("ending-end", "#ending")
        master.sees("#ending", master.text("setup-sequel-how"))
        player.hand.press(player.page.locator("#record summary"))
        with player.page.expect_download() as download:
            player.press("save-record")
        download.value.save_as(record := self._folder / "record.jsonl")
        audit = asalto("audit", self._folder / "Tonight.asalto", "--seen", record)
        assert audit.status == 0, audit


@pytest.fixture
def evening(browser, host, tmp_path):
    """An error in a script fails the test, and so does typing in the command box."""
    faults = []
    with ExitStack() as stack:

        def open_page(address, device):
            context = stack.enter_context(closing(browser.new_context(reduced_motion="reduce", **device)))
            context.on("weberror", lambda error: faults.append(error.error))
            context.expose_function("boxWasTypedIn", lambda: faults.append("a line was typed"))
            context.add_init_script(WATCH_THE_BOX)
            page = context.new_page()
            page.goto(address)
            return page

        yield lambda game, hand, language="en": Evening(open_page, host(), tmp_path, game, hand, language)
    assert faults == []


@pytest.fixture
def embers(monkeypatch):
    """The plug-in, as if it were installed."""
    monkeypatch.syspath_prepend(TESTS / "plugin")
    entry = EntryPoint("embers", "embers.ruleset:Embers", registry.GROUP)
    monkeypatch.setitem(registry._entry_points(), "embers", entry)
    yield
    registry.load.cache_clear()


def test_cobardes_in_spanish_with_a_roster_and_real_dice(evening):
    night = evening("cobardes", Mouse, "es")
    master = night.master
    master.add("Paco", "revólver", {"iniciativa": 30}, hp=20)
    master.add_from_roster("banda.csv", "nombre,pv\nBandido,9\nJefe,20\n", "Bandido")
    master.draw_map(8, 5)
    night.place({"Paco": (3, 4), "Bandido": (6, 2)})
    master.choose_sides("Héroes", real_dice=["Paco"])
    player = night.seat("Paco")
    master.start()
    expect(master.page.locator("#setup")).to_be_hidden()
    player.roll("iniciativa", 12)
    player.is_up("Paco")
    player.walk((4, 3))
    player.act("Paco", "revólver", "Bandido")
    player.roll("ataque", 18)
    player.roll("daño", "6 5")
    night.is_won("Héroes")


def test_encuentros_by_keyboard_alone(evening):
    night = evening("encuentros", Keyboard)
    master = night.master
    master.add("Ana", "sword", hp=20)
    master.add("Orc", "sword", side="Orcs", hp=5)
    master.draw_map(6, 4)
    night.place({"Ana": (2, 3), "Orc": (5, 3)})
    master.choose_sides("Heroes", real_dice=["Heroes", "Orcs"])
    player = night.seat("Ana")
    master.start()
    player.roll("Ana, roll 1d20 for initiative", 2)
    master.roll("Orc, roll 1d20 for initiative", 19)
    with master.step():
        master.hand.point((3, 3))
    master.act("Orc", "attack", "Ana")
    master.roll("attack", 18)
    master.roll("damage", 3)
    expect(master.page.locator("#chosen")).to_be_focused()
    master.end_turn()
    player.is_up("Ana")
    player.sees("#characters", "17/20")
    player.act("Ana", "attack", "Orc")
    player.roll("attack", 18)
    player.roll("damage", 8)
    night.is_won("won by Heroes")


def test_generic_by_touch_on_a_dropped_picture(evening):
    night = evening("generic", Finger)
    master = night.master
    master.add("Kit", "sword", {"attack": 40, "initiative": 40}, hp=20)
    master.add("Rat", side="Vermin", hp=1)
    master.drop_map("cellar.png", picture(), columns=8)
    night.place({"Kit": (3, 3), "Rat": (4, 4)})
    master.choose_sides("Heroes")
    player = night.seat("Kit")
    master.start()
    player.is_up("Kit")
    with player.step():
        player.begin("Kit", "attack")
        player.hand.point((4, 4))
    night.is_won("won by Heroes")


def test_the_plug_in_with_no_map(embers, evening):
    night = evening("embers", Mouse)
    master = night.master
    master.add("Iria", "staff", hp=12)
    master.add("Ghoul", side="Haunts", hp=1)
    master.press("setup-to-map")
    master.choose_sides("Heroes", real_dice=["Heroes", "Haunts"])
    player = night.seat("Iria")
    master.start()
    player.roll("Iria, roll 1d20 for initiative", 19)
    master.roll("Ghoul, roll 1d20 for initiative", 2)
    player.is_up("Iria")
    player.act("Iria", "attack", "Ghoul")
    player.roll("attack", 18)
    player.roll("damage", 4)
    night.is_won("won by Heroes")


def test_a_fight_that_nobody_wins_by_the_rules_is_ended_by_pointing(serve, call):
    table = serve("generic")
    master = Master(Keyboard(call(table.master)), "en")
    side = next(iter(table.ask("/state").json["combatants"].values()))["side"]
    assert faults_of(master.page, (360, 1280)) == []
    master.press("ending-open")
    assert faults_of(master.page, (360, 1280)) == []
    master.hand.press(master.button(side, "#ending"))
    master.sees("#ending-title", f"won by {side}")
    with master.step():
        master.press("ending-end", "#ending")
    expect(master.page.locator("#advance")).to_be_disabled()
    assert table.send("next")["status"] == "refused"


@pytest.mark.parametrize("seated", ["Mira", "Bog Wyrm"])
def test_fifth_with_a_multiattack_a_reaction_a_death_save_and_a_spell(evening, tmp_path, seated):
    """Each is done once at the desk and once on the phone."""
    night = evening("5e", Mouse)
    master = night.master
    master.add("Mira", more={"level": 1, "spellcasting": "INT", "spells": "shield, magic missile"}, hp=8)
    master.add_pasted(WYRM)
    master.add_own("Commoner", "Heroes")  # or the side would lose as Mira falls
    master.drop_map("den.dd2vtt", write_map(tmp_path / "den.dd2vtt").read_bytes(), columns=8)
    night.place({"Commoner": (6, 4), "Mira": (4, 3), "Bog Wyrm": (2, 2)})
    expect(master.page.locator(".under .footprint")).to_be_attached()
    master.choose_sides("Heroes", real_dice=["Heroes", "enemies"])
    player = night.seat(seated)
    mira, wyrm = (player, master) if seated == "Mira" else (master, player)
    master.start()
    mira.roll("Mira, roll 1d20 for initiative", 10)
    wyrm.roll("Bog Wyrm, roll 1d20 for initiative", 19)
    master.roll("Commoner, roll 1d20 for initiative", 2)

    wyrm.act("Bog Wyrm", "Bite", "Mira")
    wyrm.roll("attack", 5)
    mira.answer("Shield", "yes")
    wyrm.act("Bog Wyrm", "Bite", "Mira")
    wyrm.roll("attack", 19)
    wyrm.roll("damage", 5)
    wyrm.end_turn()
    mira.roll("death", 20)
    mira.act("Mira", "magic missile", "Bog Wyrm", "Do it")
    for _ in range(3):
        mira.roll("damage", 4)
    night.is_won("won by Heroes")
