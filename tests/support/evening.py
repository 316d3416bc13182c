"""A game master and a player, each at a page, doing what an evening asks of them by pointing."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from asalto.table.texts import TEXT

WATCH_THE_BOX = """addEventListener("input", (event) => event.target.id === "line" && boxWasTypedIn(), true);
addEventListener("submit", (event) => event.target.id === "command" && boxWasTypedIn(), true);"""


class Person:
    """What both can do. Controls are found by their names in the page's language."""

    def __init__(self, hand, language):
        self.hand, self.page, self.language = hand, hand.page, language

    def text(self, key, **facts):
        return TEXT(key if "." in key else f"page.{key}", **facts).say(self.language)

    def button(self, label, within="body"):
        """The label may be followed by a note, such as a weapon's dice."""
        name = re.compile(rf"^{re.escape(label)}( ?\d+d\d.*)?$", re.IGNORECASE)
        return self.page.locator(within).get_by_role("button", name=name)

    def press(self, key, within="body", **facts):
        self.hand.press(self.button(self.text(key, **facts), within))

    def sees(self, selector, words):
        expect(self.page.locator(selector)).to_contain_text(words)

    def begin(self, name, action):
        self.sees("#chosen h2", name)
        expect(self.page.locator("#chosen")).to_have_attribute("aria-busy", "false")
        self.hand.press(self.button(action, "#chosen .offers"))

    def act(self, name, action, *options):
        with self.step():
            self.begin(name, action)
            for option in options:
                self.hand.press(self.button(option, ".builder"))

    def roll(self, purpose, faces):
        self.sees("#asked", purpose)
        with self.step():
            self.hand.write(self.page.locator("#answers input").first, faces)
            self.press("send", "#answers")

    def answer(self, question, option):
        self.sees("#asked", question)
        with self.step():
            self.hand.press(self.button(option, "#answers"))

    @contextmanager
    def step(self):
        """What is done within must record a step, which is drawn by the end."""
        body = self.page.locator("body")
        before = body.get_attribute("data-step")
        yield
        expect(body).not_to_have_attribute("data-step", before)


class Player(Person):
    def is_up(self, name):
        self.sees("#cue", self.text("cue-up", name=name))

    def walk(self, cell):
        """A first tap shows the way."""
        expect(self.page.locator(".reach")).to_be_attached()
        self.hand.point(cell)
        expect(self.page.locator(".way")).to_be_attached()
        with self.step():
            self.press("desk-play")

    def end_turn(self):
        with self.step():
            self.press("end-turn")


class Master(Person):
    def make_fight(self, game):
        self.hand.write(self.page.locator("#fight-name"), "Tonight")
        self.hand.press(self.page.locator(f'[data-game="{game}"] [value=game]'))
        expect(self.page.locator("#setup")).to_be_visible()

    def add(self, name, weapon=None, more=(), **fields):
        form = self.page.locator("#newcomer")
        for field, value in {"called": name, **fields}.items():
            self.hand.write(form.locator(f"[name={field}]"), value)
        if weapon:
            self.hand.write(form.locator("[name=weapons]"), weapon)
        if more and form.locator("details").get_attribute("open") is None:
            self.hand.press(form.locator("summary"))
        for word, value in dict(more).items():
            field = form.locator(f'label:has(b:text-is("{word.capitalize()}")) :is(input, select)')
            is_list = field.evaluate("(field) => field.tagName") == "SELECT"
            (self.hand.pick if is_list else self.hand.write)(field, value)
        with self.step():
            self.press("setup-add", "#newcomer")
        expect(form.locator("[name=called]")).to_be_empty()

    def add_own(self, name, side):
        self._choose("setup-by-search")
        self.hand.write(self.page.locator("#found-side"), side)
        self.hand.write(self.page.locator("#sheet-search"), name)
        self._add_found(name)

    def add_from_roster(self, file, content, name):
        self._choose("setup-by-search")
        self.hand.give_file(self.page.locator("#roster-file"), file, content.encode())
        self._add_found(name)

    def add_pasted(self, block):
        self._choose("setup-by-paste")
        self.hand.write(self.page.locator("#stat-block"), block)
        self.press("setup-read")
        self._add_found(block.splitlines()[0])

    def draw_map(self, columns, rows):
        self.press("setup-to-map")
        self.hand.write(self.page.locator("#map-columns"), columns)
        self.hand.write(self.page.locator("#map-rows"), rows)
        with self.step():
            self.press("setup-lay")

    def drop_map(self, file, content, columns):
        self.press("setup-to-map")
        self.hand.write(self.page.locator("#map-columns"), columns)
        with self.step():
            self.hand.give_file(self.page.locator("#map-file"), file, content)

    def place(self, name, start, cell):
        with self.step():
            self.hand.drag(start, cell)
        self.sees("#setup-status", name)

    def choose_sides(self, players, real_dice=()):
        self.press("setup-to-sides")
        for option, label in (("players", players), *(("table_dice", name) for name in real_dice)):
            with self.step():
                self.hand.tick(self.page.locator(f"#switches-{option}").get_by_label(label, exact=True))

    def give_seat(self, player, name):
        """Gives its address."""
        self.press("seats-title")
        self.hand.write(self.page.locator("#seat-player"), player)
        self.hand.tick(self.page.locator("#seat-combatants").get_by_label(name))
        self.press("seats-give")
        address = self.page.get_by_label(self.text("seats-address", name=player)).input_value()
        self.press("close", "#seats")
        return address

    def start(self):
        with self.step():
            self.press("setup-start")

    def end_turn(self):
        with self.step():
            self.hand.press(self.page.locator("#advance"))

    def _choose(self, key):
        self.hand.tick(self.page.get_by_role("radio", name=self.text(key), exact=True))

    def _add_found(self, name):
        with self.step():
            self.press("setup-add-named", name=name)
