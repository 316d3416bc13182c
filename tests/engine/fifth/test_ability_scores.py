"""A score is from 1 to 30, wherever it is given."""

import pytest

from asalto.engine import Encounter, InputError, registry
from asalto.engine.rosters import load_roster
from support import protocol, started


@pytest.mark.parametrize(
    ("line", "language", "reason"),
    [
        ("set Bran str 31", "en", "is not between 1 and 30"),
        ("add Imp dex 0", "es", "no está entre 1 y 30"),
    ],
)
def test_a_line_is_refused(line, language, reason):
    assert reason in protocol(started("5e"), language)(line)["reason"]


@pytest.mark.parametrize(("game", "least", "most"), [("5e", 1, 30), ("generic", 0, 99)])
def test_the_bounds_are_the_games_own(game, least, most):
    scores = started(game, f"add Imp dex {least} str {most}").state.combatants["Imp"].abilities
    assert (scores["dex"], scores["str"]) == (least, most)


def test_a_scenario_is_refused_with_the_place():
    with pytest.raises(InputError, match=r"abilities\.str.*between 1 and 30"):
        Encounter.create({"rules": "5e", "combatants": [{"name": "Imp", "abilities": {"str": 180}}]})


@pytest.mark.parametrize(
    ("file", "text", "place"),
    [
        ("a.csv", "name,hp,DEX,STR\nImp,9,14,180\n", "column “STR”"),
        ("a.txt", "Imp\nTiny Fiend, Evil\nAC 12\nHP 9\nStr 81 +4 +4 Dex 14 +2 +2\n", "abilities.str"),
        ("a.toml", '[[combatants]]\nname = "Imp"\nabilities = { str = 180, dex = 14 }', "abilities.str"),
    ],
)
def test_in_a_roster_it_costs_only_itself(tmp_path, file, text, place):
    (tmp_path / file).write_text(text, encoding="utf-8")
    (entry,) = load_roster(tmp_path / file, registry.load("5e")).pool.entries
    scores = entry.entrant.sheet.abilities
    assert (scores["str"], scores["dex"]) == (10, 14)
    assert any(place in note.say("en") and "between 1 and 30" in note.say("en") for note in entry.notes)
