"""What must hold of any fight, checked on random ones with undo and corrections."""

import copy
import os

import pytest

from asalto.engine import Encounter, Refused
from asalto.events import Declared
from asalto.replays import rebuild
from asalto.table.testing import check_properties
from support import GAMES, started
from support.random_fights import play_randomly, random_fight, random_scenario

FIGHTS = [(game, seed) for game in GAMES for seed in range(int(os.environ.get("ASALTO_SEEDS", 6)))]


@pytest.mark.parametrize(("game", "seed"), FIGHTS)
def test_the_log_only_grows_refusals_change_nothing_and_folding_gives_the_live_state(game, seed):
    fight = Encounter.create(random_scenario(game, seed), seed=str(seed))
    state, log = fight.state, fight.events()
    for line, outcome in play_randomly(fight, seed, 150):
        added = fight.events(after=len(log))
        if isinstance(outcome, Refused):
            assert (fight.state, added) == (state, []), line
            continue
        assert added == list(outcome.events), line
        state, log = fight.state, log + added
        assert rebuild(fight) == state, line
    assert fight.events() == log
    assert [event.seq for event in log] == list(range(1, len(log) + 1))


@pytest.mark.parametrize(("game", "seed"), FIGHTS)
def test_undo_to_any_step_gives_the_state_that_it_had(game, seed):
    fight = Encounter.create(random_scenario(game, seed), seed=str(seed))
    states = {1: fight.state}
    states |= {
        done.step: fight.state for _, done in play_randomly(fight, seed, 150) if not isinstance(done, Refused)
    }
    for step, state in reversed(states.items()):
        try:
            fight.do(f"undo to {step}")
        except Refused as refused:
            assert refused.code == "already-at-step"
        assert fight.state == state, step


@pytest.mark.parametrize(("game", "seed"), FIGHTS)
def test_the_properties_that_any_game_may_check(game, seed):
    check_properties(random_fight(game, seed))


@pytest.mark.parametrize(("game", "seed"), FIGHTS)
def test_amending_a_step_with_its_own_line_changes_nothing(game, seed):
    fight = random_fight(game, seed, history=())
    if fight.state.question:
        fight.undo()
    state = fight.state
    lines = [event for event in fight.events() if isinstance(event, Declared)][:-1]
    for declared in lines[seed % 4 :: 4]:
        outcome = fight.do(f"amend {declared.step} {declared.text}")
        assert (fight.state, outcome.events[0].dropped) == (state, ()), declared.text


@pytest.mark.parametrize(("game", "seed"), FIGHTS)
def test_a_correction_and_an_undo_give_the_earlier_state(game, seed):
    fight = Encounter.create(random_scenario(game, seed), seed=str(seed))
    before, corrections = fight.state, 0
    for line, outcome in play_randomly(fight, seed, 200, history=("amend", "insert", "strike", "strike")):
        if not isinstance(outcome, Refused) and line.startswith(("amend", "insert", "strike")):
            after, corrections = fight.state, corrections + 1
            fight.undo()
            assert fight.state == before, line
            fight.redo()
            assert fight.state == after, line
        before = fight.state
    assert corrections


def test_undo_and_redo_go_on_across_restarts(tmp_path):
    path = tmp_path / "a.asalto"
    with started("cobardes", *["next"] * 70, path=path) as fight:
        last = fight.state
        fight.undo(50)
    with Encounter.open(path) as fight:
        assert fight.state.round == 6
        fight.redo(20)
    with Encounter.open(path) as fight:
        with pytest.raises(Refused, match="Only 30 lines"):
            fight.redo(31)
        fight.redo(30)
        assert fight.state == last == rebuild(path)


def test_one_undo_takes_back_only_the_newest_line_whoever_sent_it(tmp_path):
    with started(path=tmp_path / "a.asalto") as prompt, Encounter.open(tmp_path / "a.asalto") as browser:
        prompt.do("damage Jones 1")
        browser.do("damage Jones 2")
        prompt.undo()
        assert browser.state.combatants["Jones"].hp == 19


def test_callers_cannot_corrupt_the_state():
    fight = started()
    before = fight.state.to_dict()
    assert copy.deepcopy(fight.state) == fight.state
    fight.state.combatants["Paco"].ammo["revolver"] = 0
    fight.state.combatants["Paco"].abilities.clear()
    fight.state.to_dict()["combatants"]["Paco"]["abilities"]["str"] = 1
    next(event for event in fight.events() if event.type == "joined").entrant.ammo.clear()
    assert fight.state.to_dict() == before


def test_a_correction_keeps_an_attack_that_the_game_allows_out_of_turn():
    fight = started("generic", "note dusk", "next", "Ana: attack Trasgo dice 15 3")
    assert fight.do("strike 3").events[0].dropped == ()
    assert (fight.state.active, fight.state.combatants["Trasgo"].hp) == ("Ogro", 5)
