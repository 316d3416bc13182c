"""What is wrong with the look of an open page: `assert faults_of(page) == []`."""

import os
from pathlib import Path

import pytest

from .spanish import english_in

_AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
_LAYOUT = Path(__file__).with_name("looks.js").read_text(encoding="utf-8")
_SETTLED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
_WORDS = """[...new Set([document.title, document.body.innerText, ...[...document.querySelectorAll("*")]
    .flatMap((each) => ["title", "aria-label", "placeholder", "alt"].map((name) => each.getAttribute(name)))
    ])].join("\\n")"""
_SERIOUS = """(part) => axe.run(part ?? document, {resultTypes: ["violations"]})
    .then(({violations}) => violations.filter(({impact}) => ["serious", "critical"].includes(impact))
    .flatMap(({id, nodes}) => nodes.map(({target}) => `${id}: ${target}`)))"""


WIDTHS = (360, 768, 1024, 1280, 1440, 1920)


def faults_of(page, widths=WIDTHS, part=None):
    """Of its layout at each width; then, at its own size, of its language and its accessibility.

    The last is slow. `part` is a selector that keeps it to what has changed since an earlier look.
    """
    size, faults = page.viewport_size, []
    for width in sorted(widths, key=size["width"].__eq__):
        page.set_viewport_size(size | {"width": width})
        faults += [f"at {width} px, {fault}" for fault in layout_faults(page)]
    page.set_viewport_size(size)
    return faults + language_faults(page) or accessibility_faults(page, part)  # last, since it may skip


def layout_faults(page):
    """Overlapping controls, clipped names and labels, sideways scrolling, and what a finger would miss."""
    page.evaluate(_SETTLED)
    return page.evaluate(_LAYOUT)


def language_faults(page):
    is_spanish = page.get_attribute("html", "lang") == "es"
    english = english_in(page.evaluate(_WORDS)) if is_spanish else None
    return [f"English: {english}"] if english else []


def accessibility_faults(page, part=None):
    if not _AXE.exists():
        stop = pytest.fail if os.environ.get("ASALTO_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("the accessibility check needs axe-core: run `make node_modules`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text(encoding="utf-8"))  # the page's policy allows no script element
    return page.evaluate(_SERIOUS, part)


def box_of(locator):
    """A token may be drawn anew between being found and being measured."""
    return next(filter(None, (locator.bounding_box() for _ in range(20))))
