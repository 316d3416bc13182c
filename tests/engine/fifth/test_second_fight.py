"""A party that is carried from one fight into the next."""

import json

import pytest

from support import asalto, started

FIRST = (
    "set Mira spells aid, bless",
    "add Wolf dice 1",
    "force Mira: cast aid at Bran",
    "force Mira: cast bless at Bran",
    "apply Mira drained 3",
    "apply Mira exhaustion 1",
    "force Brute: grapple Bran dice 1 1",
)


@pytest.fixture
def play_on(tmp_path):
    started("5e", *FIRST, path=tmp_path / "first.asalto").close()

    def play_on(*lines):
        options = ["--rules", "5e", "--roster", tmp_path / "first.asalto", "--json"]
        ran = asalto("play", tmp_path / "second.asalto", *options, stdin="\n".join(lines))
        assert ran.status == 0, ran.out
        return json.loads(ran.out.splitlines()[-1])["state"]["combatants"]

    return play_on


def test_what_is_spent_and_what_lasts_come_along_once(play_on):
    bran, mira = play_on("add Bran", "add Mira").values()
    assert (bran["hp"], bran["conditions"]) == (45, ["bolstered"])
    assert (mira["hp"], mira["conditions"]) == (25, ["drained", "exhaustion"])
    assert mira["counters"] == {"slot-1": 3, "slot-2": 2, "slot-3": 2}


def test_a_long_rest_puts_it_all_right(play_on):
    bran, mira = play_on("add Bran", "add Mira", "rest Bran, Mira").values()
    assert (bran["hp"], mira["hp"], mira["conditions"], mira["counters"]["slot-2"]) == (40, 28, [], 3)


def test_a_creature_keeps_its_own_weapons_and_riders(play_on):
    fighters = play_on("add Mira", "add Wolf", "start dice 1 1 20", "attack Mira dice 15 1")
    assert "prone" in fighters["Mira"]["conditions"]
