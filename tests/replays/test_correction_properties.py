"""What holds of any correction of any fight. `ASALTO_SEEDS=200` tries more of them."""

import os
from collections import Counter, defaultdict

import pytest

from asalto.engine import Refused
from asalto.replays import audit
from support import GAMES, protocol
from support.afresh import Afresh, CannotBePlayed, Dice, is_timed, put_right, table_of, told
from support.forgery import events_of, write
from support.hard_fights import NEWCOMERS, HardLines, hard_fight, hard_scenario

SEEDS = range(int(os.environ.get("ASALTO_FIRST_SEED", 0)), int(os.environ.get("ASALTO_SEEDS", 6)))
fights = pytest.mark.parametrize(("game", "seed"), [(game, seed) for game in GAMES for seed in SEEDS])


def line_of(correction):
    return " ".join(map(str, correction))


def assert_passes_the_audit(fight, tmp_path):
    assert audit(fight).findings == ()
    assert audit(write(tmp_path / "whole.jsonl", events_of(fight))).findings == ()


@pytest.mark.parametrize("game", GAMES)
def test_a_corrected_fight_equals_one_played_afresh(game):
    compared = 0
    for seed in SEEDS:
        fight, lines = hard_fight(game, seed, rounds=2 + seed % 2)
        old, until = told(fight), fight.state.round
        for _ in range(4):
            correction = lines.correction(old)
            try:
                fight.do(line_of(correction))
            except Refused:
                continue
            corrected, dice = table_of(fight), Dice(old, told(fight))
            fight.undo()
            try:
                afresh = Afresh(hard_scenario(game, seed), put_right(old, *correction), dice).play(until)
            except CannotBePlayed:
                continue
            assert corrected == table_of(afresh), (seed, correction)
            compared += 1
    assert compared >= 0.6 * 4 * len(SEEDS)


def by_owner(lines, wanted=lambda roll, line: True):
    rolls = defaultdict(list)
    for line in lines:
        for roll in line.rolls:
            if wanted(roll, line):
                rolls[roll.round, roll.owner, roll.purpose, roll.sizes[0]].append(roll)
    return rolls


def assert_no_die_is_lost(old, new, given):
    """`given` has the rounds, owners and purposes for which the correction typed faces."""
    by_step = {line.step: line for line in old}
    pairs = [(by_owner(old, is_timed), by_owner(new, is_timed))]
    for line in new:
        if line.replaces in by_step and line.step not in by_step:
            own = [by_owner([it], lambda *both: not is_timed(*both)) for it in (by_step[line.replaces], line)]
            pairs.append(own)
    for before, after in pairs:
        for key in before.keys() & after.keys() - given:
            for was, now in zip(before[key], after[key], strict=False):
                alike = sum(a == b for a, b in zip(was.sizes, now.sizes, strict=False))
                assert was.faces[:alike] == now.faces[:alike], key
    before, after = by_owner(old), by_owner(new)
    for key in before.keys() & after.keys() - given:  # no new die while an old one lies unused
        was, now = (Counter(roll.faces[0] for roll in rolls[key]) for rolls in (before, after))
        assert not (was - now and now - was), key


@fights
def test_corrections_keep_their_dice_and_the_word_of_their_previews(game, seed, tmp_path):
    fight, lines = hard_fight(game, seed, rounds=1 + seed % 2, whole=False)
    send = protocol(fight, "es" if seed % 2 else "en")
    for _ in range(6):
        old = told(fight)
        _, step, text = correction = lines.correction(old)
        preview, reply = send(f"whatif {line_of(correction)}"), send(line_of(correction))
        if reply["status"] == "refused":
            continue
        if preview["result"]["certain"]:
            assert preview["result"] == reply["result"], correction
        else:
            assert preview["result"]["unrolled"]
        given = by_owner(line for line in old if line.step == step and text.startswith("dice"))
        assert_no_die_is_lost(old, told(fight), given.keys())
        for _ in range(seed % 4):
            send(lines.line())
    assert_passes_the_audit(fight, tmp_path)


class Harmless(HardLines):
    """Nobody goes down and no line needs another's, so each is legal in any order."""

    def line(self):
        self.state = state = self.fight.state
        if state.question:
            return state.question.options[-1] if state.question.options else "4"
        if state.round is None:
            return "start"
        name = self.slot("NAME")
        attack = f"attack {name} dice {self.random.randint(2, 19)}"
        own = {"cobardes": ["delay", "delay"], "encuentros": [f"apply {name} poisoned 1d4"]}
        others = [f"damage {name} 1d6", f"force {self.slot('NAME')}: check str", self.arrival, "note seen"]
        line = self.pick(
            [*["next", attack] * 5, f"{self.slot('NAME')}: {attack}", *others, *own.get(self.rules.id, [])]
        )
        return line().replace("hp 12", "hp 900") if callable(line) else line


def turns_in(fight, number):
    """Who has begun a turn in that round."""
    begun, now = Counter(), None
    for event in (event for line in told(fight) for event in line.events):
        now = event.round if event.type == "round_started" else now
        if event.type == "turn_started" and now == number and not event.resumed:
            begun[event.actor] += 1
    return begun


def finish_round(fight, number):
    while fight.state.round <= number:
        question = fight.state.question
        fight.do((question.options or ["4"])[-1] if question else "next")
    return turns_in(fight, number)


@fights
def test_a_change_of_order_drops_nothing_and_costs_nobody_a_turn(game, seed, tmp_path):
    scenario = hard_scenario(game, seed)
    scenario.pop("map", None)
    for sheet in scenario["combatants"]:
        sheet.pop("at", None)
        sheet["hp"] = 900
    fight, lines = hard_fight(game, seed, rounds=seed % 3, whole=False, scenario=scenario, maker=Harmless)
    old, number, head = told(fight), fight.state.round, fight.events()[-1].step
    had_a_turn = finish_round(fight, number)
    for _ in range(3):
        fight.do(f"undo to {head}")
        correction = lines.new_order(old)
        fight.do(line_of(correction))
        assert {line.step for line in old if line.verb != "next"} <= {
            step for line in told(fight) for step in (line.step, line.replaces)
        }, correction
        assert fight.state.round >= number - 1
        has_a_turn = finish_round(fight, number)
        assert all(has_a_turn[name] == 1 for name in had_a_turn if name not in NEWCOMERS), correction
    assert_passes_the_audit(fight, tmp_path)
