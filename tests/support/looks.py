"""What is wrong with the look of an open page: `assert faults_of(page) == []`."""

import os
from pathlib import Path

import pytest

from .spanish import english_in

_AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
_LAYOUT = Path(__file__).with_name("looks.js").read_text(encoding="utf-8")
_SETTLED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
_WORDS = """[document.body.innerText, ...[...document.querySelectorAll("*")].flatMap((each) =>
    ["title", "aria-label", "placeholder"].map((name) => each.getAttribute(name) ?? ""))]"""
_SERIOUS = """axe.run({resultTypes: ["violations"]}).then(({violations}) => violations
    .filter(({impact}) => ["serious", "critical"].includes(impact))
    .flatMap(({id, nodes}) => nodes.map(({target}) => `${id}: ${target}`)))"""


def faults_of(page, widths=(360, 768, 1024, 1280, 1440, 1920)):
    """Of its layout at each width; then, at its own size, of its language and its accessibility."""
    size, faults = page.viewport_size, []
    for width in widths:
        page.set_viewport_size(size | {"width": width})
        faults += [f"at {width} px, {fault}" for fault in layout_faults(page)]
    page.set_viewport_size(size)
    return faults + language_faults(page) or accessibility_faults(page)  # last, since it may skip


def layout_faults(page):
    """Overlapping controls, clipped names and labels, and sideways scrolling."""
    page.evaluate(_SETTLED)
    return page.evaluate(_LAYOUT)


def language_faults(page):
    is_spanish = page.get_attribute("html", "lang") == "es"
    english = english_in(*page.evaluate(_WORDS)) if is_spanish else None
    return [f"English: {english}"] if english else []


def accessibility_faults(page):
    if not _AXE.exists():
        stop = pytest.fail if os.environ.get("ASALTO_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("the accessibility check needs axe-core: run `make node_modules`")
    page.evaluate(_AXE.read_text(encoding="utf-8"))  # the page's policy allows no script element
    return page.evaluate(_SERIOUS)
