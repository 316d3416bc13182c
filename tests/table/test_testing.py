"""The helpers for a game's own tests fail when they should, and say why."""

from itertools import count

import pytest

from asalto.engine import Encounter
from asalto.engine.rules import health, verb
from asalto.table.testing import check_properties, random_fight, read_cases, run_case
from support import GAMES
from support.games import scenario
from support.random_fights import play_randomly, random_scenario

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


def ambush(game, seed):
    fight = Encounter.create(random_scenario(game, seed), seed=str(seed))
    for line in ("add Assassin hp 90 secret", "rename Assassin Stranger for players", "reveal Assassin"):
        fight.do(line)
    return fight


def test_the_real_name_of_the_disguised_fails_the_properties():
    fight = ambush("generic", 0)
    fight.do("note Assassin")
    with pytest.raises(AssertionError, match="the players read of Assassin"):
        check_properties(fight)


@pytest.mark.parametrize(("seed", "game"), [*enumerate(GAMES)])
def test_a_disguise_holds_through_a_random_fight(seed, game):
    fight = ambush(game, seed)
    for _ in play_randomly(fight, seed, 120, history=()):
        pass
    check_properties(fight)
