"""A roll names all that bore on it, and the game master is reminded of what the engine cannot do."""

import pytest

from asalto.events import Damaged, Reminded, Rolled
from support import protocol, started


def last(kind, *lines, **changes):
    fight = started("encuentros", *lines[:-1], **changes)
    return [event for event in fight.do(lines[-1]).events if isinstance(event, kind)]


def sources(roll, kind):
    return {edge.source for edge in roll.edges if edge.kind == kind}


CROWDED = (
    "apply Ana empowered",
    "apply Ana hidden",
    "apply Ana high-ground",
    "apply Ana blinded",
    "apply Ana weakened",
    "apply Ana fearful",
    "apply Ana mounted",
    "Beto: assist Ana attack",
    "apply Orco prone",
    "apply Orco dazed",
    "apply Orco guarding",
    "Ana: attack Orco disadvantage dice 2",
)


def test_a_roll_lists_every_source_also_when_they_cancel():
    (roll,) = last(Rolled, *CROWDED)
    assert (roll.dice, roll.faces) == ("1d20", (2,))
    helps = {"empowered", "hidden", "high-ground", "assisted", "prone", "off-guard", "dazed"}
    assert sources(roll, "advantage") == helps
    assert sources(roll, "disadvantage") == {
        "blinded",
        "weakened",
        "fearful",
        "mounted",
        "guarding",
        "ruling",
    }


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", ["advantage: empowered, hidden, high ground", "off guard", "disadvantage: blinded, weakened"]),
        ("es", ["ventaja: fortalecido, escondido, terreno elevado", "desventaja: cegado, debilitado"]),
    ],
)
def test_the_narration_names_them_in_the_readers_language(language, words):
    text = protocol(started("encuentros", *CROWDED[:-1]), language)(CROWDED[-1])["text"]
    assert [word for word in words if word not in text] == []


def test_a_manoeuvre_lists_size_quality_and_what_protects_its_target():
    (trip,) = last(Rolled, "apply Trasgo empowered", "trip Trasgo dice 2")
    assert (sources(trip, "advantage"), sources(trip, "disadvantage")) == ({"size"}, {"empowered"})
    (disarm,) = last(Rolled, "attack Orco dice 1", "quality", "force Ana: disarm Orco dice 2 2")
    assert (disarm.dice, sources(disarm, "disadvantage")) == ("2d20kl1", {"quality"})


def test_a_source_names_the_step_that_caused_it():
    fight = started("encuentros")
    dazed, tired = fight.do("apply Orco dazed").step, fight.do("apply Ana fatigue 1").step
    (roll,) = (event for event in fight.do("attack Orco dice 2 2").events if isinstance(event, Rolled))
    assert [(edge.source, edge.step) for edge in roll.edges] == [("dazed", dazed)]
    assert [(m.source, m.value, m.step) for m in roll.modifiers] == [
        ("attack", 2, None),
        ("str", 3, None),
        ("fatigue", -2, tired),
    ]


def test_defence_and_damage_show_their_parts():
    (roll,) = last(Rolled, "apply Trasgo prone", "apply Trasgo minor-cover", "attack Trasgo dice 2 2")
    assert {part.source: part.value for part in roll.against_parts} == {
        "defence": 14,
        "prone": -2,
        "minor-cover": 2,
    }
    (wound,) = last(Damaged, "apply Orco resistant slashing", "attack Orco dice 20 3")
    assert [(part.source, part.value) for part in wound.changes] == [("critical", 10), ("resistant", -8)]


def test_one_who_rolls_real_dice_is_told_what_bears_on_the_roll():
    send = protocol(started("encuentros", "apply Orco dazed", "apply Ana fatigue 1", table_dice=["Ana"]))
    asked = send("attack Orco")["question"]["text"]
    assert [word for word in ("2d20 ", "−2 fatigue", "advantage: dazed") if word not in asked] == []


@pytest.mark.parametrize(
    ("lines", "reminder"),
    [
        (["apply Ana terrified", "move 5"], "flees"),
        (["attack Orco dice 1", "other"], "fumble"),
        (["attack Orco with unarmed dice 1", "quality"], "no-quality"),
        (['improvise Orco "a cloak over its head" dice 15'], "improvised"),
        (["apply Orco total-cover", "Beto: area Orco"], "empty-area"),
    ],
)
def test_reminders(lines, reminder):
    assert [event.rule for event in last(Reminded, *lines)] == [reminder]


@pytest.mark.parametrize("view", ["full", "players"])
def test_a_line_that_ends_anothers_open_turn_says_so(view):
    send = protocol(started("encuentros", "option players heroes", "move 10"), view=view)
    assert "Ana's turn ends here" in send("Beto: attack Orco dice 2")["text"]
    assert "is lost" not in send("next")["text"]
