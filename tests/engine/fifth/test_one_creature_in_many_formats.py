"""The fuzzer's samples, which are of no use to it unless they are read well."""

import pytest

from support import TESTS, asalto

SAMPLES = TESTS.parent / "benchmarks/fuzz/samples"


@pytest.mark.parametrize(
    ("file", "name", "figures"),
    [
        *(
            (file, "Mud Hound", ("19/19", "2 bite", "2d4+2", "cone 15", "recharge 5", "prone"))
            for file in ("improved-initiative.json", "open5e.json", "fight-club.xml")
        ),
        ("blocks.txt", "Marsh Warden", ("68/68", "1 bite + 2 claw", "1d6[poison]", "cone 15", "entangle")),
    ],
)
def test_its_actions_are_read(tmp_path, file, name, figures):
    options = ("--rules", "5e", "--roster", SAMPLES / file)
    ran = asalto("play", tmp_path / "a.asalto", *options, stdin=f"add {name}\nsheet {name}")
    assert [each for each in figures if each not in " ".join(ran.out.lower().split())] == [], ran.out


def test_plain_stat_blocks_without_their_game_name_it():
    assert "--rules 5e" in asalto("roster", SAMPLES / "blocks.txt").err
