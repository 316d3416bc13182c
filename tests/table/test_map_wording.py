"""What is said of the lines that lay a map and move on it."""

import pytest

from support import asalto


def play(tmp_path, lines, language="en"):
    return asalto("play", tmp_path / "f.asalto", "--rules", "generic", "--lang", language, stdin=lines)


@pytest.mark.parametrize(("line", "lacking"), [("map", "WIDTH HEIGHT"), ("paint", "(open|wall")])
def test_a_bare_verb_lacks_any_of_its_choices(tmp_path, line, lacking):
    assert f"lacks {lacking}" in play(tmp_path, f"map 4 4\n{line}").err


@pytest.mark.parametrize(("language", "echo"), [("en", "away from Bea"), ("es", "lejos de Bea")])
def test_a_flight_is_written_as_it_is_said(tmp_path, language, echo):
    lines = "add Ana, Bea\nmap line\nstart dice 15 5\nmove 10 away from Bea"
    assert echo in play(tmp_path, lines, language).out
