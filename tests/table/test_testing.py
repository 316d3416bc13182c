"""The helpers for a game's own tests fail when they should, and say why."""

from itertools import count

import pytest

from asalto.engine.rules import health, verb
from asalto.table.testing import check_properties, random_fight, read_cases, run_case
from support.games import scenario

CAST = 'rules = "generic"\ncombatants = [{ name = "Ann", side = "red", hp = 9 }]'


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("> damage Ann 2\n  Ann.hp = 8", "after `damage Ann 2`, expected Ann.hp = 8, but got 7"),
        ("> damage Ann 2\n  Ann.pv = 7", "there is no pv in Ann.pv"),
        ("> damage Ann 2\n  Ann has down", "expected Ann has down"),
        ("! damage Ann 2", "! damage Ann 2"),
        ("damage Ann 2", "this row is no line"),
        ("\n> damage Ann 2", "this row is in no case"),
        ("unseen: Ann", "the players see Ann"),
    ],
)
def test_a_wrong_case_fails(tmp_path, rows, fault):
    (tmp_path / "casts").mkdir()
    (tmp_path / "casts" / "one.toml").write_text(CAST)
    (tmp_path / "cases.txt").write_text(f"cast: one\n\n== Wrong\n{rows}")
    with pytest.raises(AssertionError, match=fault):
        run_case(*read_cases(tmp_path / "cases.txt"))


def test_a_rule_that_raises_fails_a_random_fight_with_its_line(shelf):
    shelf.install(verb("trip", "NAME", "action")(lambda play, action: 1 / 0))
    with pytest.raises(AssertionError, match=r"trip .*ZeroDivisionError"):
        random_fight(scenario(), 1)


def test_a_rule_that_remembers_fails_the_properties(shelf):
    blows = count(1)
    shelf.install(
        verb("hit", "NAME", "action")(lambda play, it: health.hurt(play, it.target, next(blows), "hit"))
    )
    with pytest.raises(AssertionError, match=r"correction|audit"):
        check_properties(random_fight(scenario(), 1, lines=40))
