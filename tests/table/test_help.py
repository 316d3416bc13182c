"""`help`, and that its examples can be typed as they stand."""

import pytest

from asalto.engine import Encounter, registry
from asalto.engine.language.parser import OTHER_VERBS
from support import GAMES, protocol

every_game_and_language = pytest.mark.parametrize(
    ("game", "language"), [(game, language) for game in GAMES for language in ("en", "es")]
)


def empty(game="cobardes", language="en"):
    return protocol(Encounter.create({"rules": game}, seed="x"), language)


@every_game_and_language
def test_every_verb_and_condition_is_listed_and_explained_within_80_columns(game, language):
    send, rules = empty(game, language), registry.load(game)
    overview = send("help")
    listed = {word for entry in overview["result"][0]["entries"].values() for word in entry.split(", ")}
    topics = [("verb", name) for name in [*rules.verbs, *OTHER_VERBS]]
    topics += [("condition", name) for name, its in rules.conditions.items() if its.listed]
    for section, name in topics:
        word = rules.text.term(name, section).say(language)
        reply = send(f"help {word}")
        assert word in listed
        assert (reply["status"], reply["step"]) == ("done", None)
        assert all(page["text"] for page in reply["result"]), word
        assert max(map(len, (overview["text"] + "\n" + reply["text"]).splitlines())) <= 80


@every_game_and_language
def test_the_examples_work(game, language):
    send = empty(game, language)
    for name, entry in registry.load(game).text.sections["example"].items():
        lines = entry[language].splitlines()
        assert [send(line)["reason"] for line in lines] == [None] * len(lines)
        if name != "any":  # which sets the scene for the rest
            send(f"undo {len(lines)}")


def test_a_verb_by_any_spelling_shows_its_usage_and_its_other_spellings():
    (page,) = empty()("help ATACAR")["result"]
    assert page["title"] == "attack NAME"
    assert {"a", "atacar"} <= set(page["entries"]["Also"].split(", "))


def test_a_word_that_is_a_verb_and_a_condition_gets_both_pages():
    assert len({page["text"] for page in empty()("help prone")["result"]}) == 2


def test_add_lists_the_games_own_fields_and_weapons():
    text = empty("encuentros", "es")("ayuda añadir")["text"]
    assert "mandoble" in text and "defensa" in text and "revólver" not in text


def test_a_slip_gets_a_guess():
    reply = empty()("help grappel")
    assert reply["code"] == "unknown-topic"
    assert "“grapple”" in reply["reason"]


@pytest.mark.parametrize(
    ("game", "language", "weapon", "figures"),
    [
        ("cobardes", "en", "dynamite", "kind explosive, damage 2d6, hands 1, range 3, radius 1.5, Reflex 15"),
        ("cobardes", "es", "dinamita", "radio 1,5"),
        ("cobardes", "en", "revolver", "ammo 6, threat 20, multiplier 2, reload cylinder"),
        ("cobardes", "en", "club", "hands 1, reach 1.5, threat 20, multiplier 2"),
        ("encuentros", "en", "sword", "hands 1, reach 5, quality 0"),
        ("5e", "en", "mace", "hands 1, reach 5, mastery sap"),
    ],
)
def test_a_weapon_has_the_figures_of_its_kind_though_they_are_the_default(game, language, weapon, figures):
    (page,) = empty(game, language)(f"help {weapon}")["result"]
    assert figures in page["text"]
