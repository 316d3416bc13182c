"""Sentences about spells, features and saves."""

import pytest

from support import cast, protocol, started

BREATH = {"area": "cone 15", "save": "dex 12", "damage": "1d6"}


def table():
    combatants = cast("5e")["combatants"]
    bran, mira, brute, _ = combatants
    bran["features"] = ["rage", "reckless-attack", "cunning-action"]
    mira["spells"] += ["fly", "heal", "lightning-bolt"]
    brute |= {"fly": 60, "powers": ["fire-breath", "sleep-breath"]}
    return started("5e", combatants=combatants, powers={"fire-breath": BREATH, "sleep-breath": BREATH})


@pytest.mark.parametrize(
    ("spoken", "exact"),
    [
        (
            "Mira casts a third level burning hands at the brute",
            ["Mira: cast burning-hands at Brute level 3"],
        ),
        ("Mira lanza bendición a Bran a nivel 2", ["Mira: cast bless at Bran level 2"]),
        ("Mira casts bless on Bran and herself", ["Mira: cast bless at Bran, Mira"]),
        ("Mira heals Bran with cure wounds", ["Mira: cast cure-wounds at Bran"]),
        ("Mira casts fly on Bran", ["Mira: cast fly at Bran"]),
        ("Mira casts light", ["Mira: cast light"]),
        ("the brute flies 20 feet", ["Brute: move 20 fly"]),
        ("Mira heals Bran for 9", ["heal Bran 9"]),
        ("Bran recibe 9 de daño de relámpago", ["damage Bran 9 lightning"]),
        ("Bran takes 8 damage from Mira's fireball", ["damage Bran 8"]),
        ("Bran entra en furia y ataca al brute", ["Bran: use rage", "Bran: attack Brute"]),
        ("Bran attacks the brute recklessly", ["Bran: cast reckless-attack", "Bran: attack Brute"]),
        ("Bran drinks a potion", ["Bran: use potion-of-healing"]),
        ("Bran hides as a bonus action", ["Bran: hide"]),
        ("Bran takes the Dodge action", ["Bran: dodge action"]),
        ("Bran makes a Strength saving throw, DC 13", ["Bran: save str dc 13"]),
        ("Bran readies an attack on the brute when it moves", ["Bran: ready attack Brute when it moves"]),
        ("the brute breathes fire on Bran and Mira", ["Brute: cast fire-breath at Bran, Mira"]),
    ],
)
def test_a_sentence_plays_as_its_exact_lines(spoken, exact):
    said, typed = table(), table()
    assert protocol(said)(f"force {spoken}")["status"] == "done"
    for line in exact:
        typed.do(f"force {line}")
    assert protocol(said)("log")["text"] == protocol(typed)("log")["text"]
    assert protocol(said)("state")["text"] == protocol(typed)("state")["text"]


@pytest.mark.parametrize(
    "spoken",
    [
        "Mira casts fireball at the brute at a higher level",
        "Mira casts fireball at the brute for 28 damage",
        "the brute breathes on Bran",
        "Bran attacks the brute twice",
    ],
)
def test_what_could_be_misread_is_refused(spoken):
    assert protocol(table())(f"force {spoken}")["status"] == "refused"


@pytest.mark.parametrize("slots", ["4, 3, 2", "4,3,2", "4/3/2"])
def test_slots_are_listed_as_players_write_them(slots):
    fight = started("5e", f"add Nim spellcasting int slots {slots} hp 9")
    assert list(fight.state.combatants["Nim"].counters.values()) == [4, 3, 2]
