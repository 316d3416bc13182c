"""The three ways of working a page. Each fails where its user would be stuck."""

import time

from playwright.sync_api import expect

MOST_TABS = 150
_WAY_TO = """(wanted) => {
    const at = document.activeElement;
    if (at === wanted || (wanted.type === "radio" && at.name === wanted.name)) return null;
    return at.compareDocumentPosition(wanted) & Node.DOCUMENT_POSITION_PRECEDING ? "Shift+Tab" : "Tab";
}"""


def point_of(page, x, y):
    """Of the screen, from a place on a map of squares."""
    script = "(map, [x, y]) => new DOMPoint(x, y).matrixTransform(map.getScreenCTM()).toJSON()"
    point = page.locator("#map").evaluate(script, [100 * x - 50, 100 * y - 50])
    return point["x"], point["y"]


class Mouse:
    def __init__(self, page):
        self.page = page

    def press(self, control):
        control.click()

    def tick(self, control):
        self.press(control)
        expect(control).to_be_checked()

    def write(self, field, text):
        self.press(field)
        field.fill(str(text))

    def pick(self, choices, label):
        choices.select_option(label=label)

    def give_file(self, chooser, name, content):
        carry = """([name, bytes]) => {
            const carried = new DataTransfer();
            carried.items.add(new File([new Uint8Array(bytes)], name));
            return carried;
        }"""
        carried = self.page.evaluate_handle(carry, [name, list(content)])
        chooser.dispatch_event("drop", {"dataTransfer": carried})

    def point(self, cell):
        self.page.mouse.click(*point_of(self.page, *cell))

    def drag(self, start, end):
        self.page.mouse.move(*point_of(self.page, *start))
        self.page.mouse.down()
        self.page.mouse.move(*point_of(self.page, *end))
        self.page.mouse.up()


class Finger(Mouse):
    def press(self, control):
        control.tap()

    def give_file(self, chooser, name, content):
        with self.page.expect_file_chooser() as choosing:
            self.press(chooser.locator(".."))
        choosing.value.set_files({"name": name, "mimeType": "x/y", "buffer": content})

    def point(self, cell):
        self.page.touchscreen.tap(*self._in_sight(cell)[0])

    def drag(self, start, end):
        screen = self.page.context.new_cdp_session(self.page)
        first, last = ([{"x": x, "y": y}] for x, y in self._in_sight(start, end))
        # A second apart, or it is a fling, which the next tap would only stop.
        for ago, kind, points in ((2, "touchStart", first), (1, "touchMove", last), (0, "touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": time.time() - ago}
            screen.send("Input.dispatchTouchEvent", touch)

    def _in_sight(self, *cells):
        self.page.locator("#viewport").evaluate("(map) => map.scrollIntoView({block: 'center'})")
        return [point_of(self.page, *cell) for cell in cells]


class Keyboard:
    """It gets everywhere by Tab and the arrows."""

    def __init__(self, page):
        self.page, self._keys = page, page.keyboard

    def press(self, control):
        self._reach(control)
        self._keys.press("Enter")

    def tick(self, control):
        self._reach(control)
        key = "ArrowRight" if control.get_attribute("type") == "radio" else "Space"
        self._repeat(lambda: None if control.is_checked() else key)

    def write(self, field, text):
        self._reach(field)
        self._keys.press("Control+a")
        self._keys.insert_text(str(text))

    def pick(self, choices, label):
        self._reach(choices)
        self._keys.type(label)

    def give_file(self, chooser, name, content):
        with self.page.expect_file_chooser() as choosing:
            self.press(chooser)
        choosing.value.set_files({"name": name, "mimeType": "x/y", "buffer": content})

    def point(self, cell):
        def arrow():
            x, y = map(int, self.page.locator("#pointed").inner_text().split()[0].split(","))
            ways = {"Right": x < cell[0], "Left": x > cell[0], "Down": y < cell[1], "Up": y > cell[1]}
            return next((f"Arrow{way}" for way, is_it in ways.items() if is_it), None)

        self._reach(self.page.locator("#map"))
        self._keys.press("ArrowLeft")  # the foot of the map then says where the cursor is
        self._repeat(arrow)
        self._keys.press("Enter")

    def drag(self, start, end):
        self.point(start)
        self.point(end)

    def _reach(self, control):
        expect(control).to_be_visible()
        expect(control).to_be_enabled()
        self._repeat(lambda: control.evaluate(_WAY_TO))

    def _repeat(self, next_key):
        for _ in range(MOST_TABS):
            if not (key := next_key()):
                return
            self._keys.press(key)
        raise AssertionError("the keyboard does not get there")
