"""Every screen of every page, in both languages, light and dark, from a phone's width to a television's."""

from contextlib import closing

import pytest

from support.looks import WIDTHS, faults_of
from support.tours import TOURS, Visitor

# Spanish has the longer words and a finger the larger controls, so what fits both fits either.
READERS = {
    "en": {"color_scheme": "light", "viewport": {"width": 1280, "height": 720}},
    "es": {"color_scheme": "dark", "viewport": {"width": 360, "height": 740}, "has_touch": True},
}
EXTREMES = (360, 1024, 1920)  # for one part of a page: at 1024 px the columns are at their narrowest
CUT = "width: 4em; overflow: hidden; white-space: nowrap"
BIG = "min-width: 50px; height: 50px"


@pytest.mark.parametrize("language", READERS)
@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_fits_and_can_be_read(browser, host, tmp_path, tour, language):
    club = host(public_url="http://mesa.example")  # so that the seats have QR codes
    errors, faults = [], {}
    with closing(browser.new_context(reduced_motion="reduce", **READERS[language])) as context:
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda said: "Content Security" in said.text and errors.append(said.text))
        page = context.new_page()
        for screen, part in tour(Visitor(page, club, tmp_path, language)):
            assert page.get_attribute("html", "lang") == language, screen
            faults[screen] = faults_of(page, EXTREMES if part else WIDTHS, part)
    assert {screen: found for screen, found in faults.items() if found} == {}
    assert errors == []


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        (f"<button style='{BIG}'>Sí</button><bdi>Paco</bdi>", None),
        (
            f"<button style='{BIG}'>Sí</button><button style='{BIG}; margin-left: -9px'>No</button>",
            'at 360 px, "Sí" overlaps "No"',
        ),
        (
            f"<nav style='position: sticky'><button style='{BIG}'>Sí</button></nav>"
            "<p style='position: absolute; inset: 0'></p>",
            '"Sí" is covered',
        ),
        (f"<button style='{BIG}; width: 50px'>Siguiente_turno_de_la_ronda</button>", "is clipped"),
        (f"<h2 style='{CUT}; text-overflow: ellipsis'>Bandido del sur</h2>", "is clipped"),
        (f"<p style='{CUT}'><bdi>Bandido del sur</bdi></p>", "is clipped"),
        ("<h2 style='width: 4em; height: 1em; overflow: hidden'>Bandido del sur</h2>", "is clipped"),
        ("<p style='width: 400px'>Paco</p>", "at 360 px, html scrolls sideways"),
        (
            "<div id=a tabindex=0 style='overflow: auto'><p style='width: 400px'>Paco</div>",
            "#a scrolls sideways",
        ),
        ("<button style='height: 30px'>Sí</button>", "too small for a finger"),
        ("<p>Next turn</p>", "English"),
        ("<p title='Undo'>Paco</p>", "English"),
        ("<p style='color: #bbb'>Paco</p>", "color-contrast"),
        (f"<button style='{BIG}'></button>", "button-name"),
    ],
)
def test_each_kind_of_fault_is_caught(browser, body, fault):
    with closing(browser.new_page(has_touch=True)) as page:
        page.set_content(f"<!doctype html><html lang=es><title>Prueba</title>{body}")
        assert [fault in found for found in faults_of(page, [360])] == ([True] if fault else [])
