"""`odds`, against icepool's own working of each rule."""

from collections import deque

import icepool
import pytest
from icepool import d, d20

from asalto.engine import Encounter
from asalto.engine.dice.notation import parse
from asalto.engine.rules import play
from asalto.engine.rules.shortcuts import Shortcuts
from asalto.replays.forecast import branches
from asalto.replays.forecast.totals import ways_to_fall
from support import OPENINGS, cast, protocol, started


def odds(fight, line):
    reply = protocol(fight)(f"odds {line}")
    assert reply["status"] == "done", reply["reason"]
    return reply["result"]


def exactly(figure):
    return pytest.approx(float(figure), abs=1e-12)


def lands(roll, needed):
    return roll == 20 or (roll != 1 and roll >= needed)


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(branches, "BRANCHES", 500)
    monkeypatch.setattr(branches, "SAMPLES", 400)


@pytest.mark.parametrize(
    ("before", "line", "needed", "threat", "weapon", "dr", "hp"),
    [
        (["set Smith hp 9"], "attack Smith", 7, 20, 2 @ d(6), 2, 9),
        (["set Jones hp 4"], "force Lupe: attack Jones -2", 14, 19, d(4), 0, 4),
    ],
    ids=["revolver against armour", "knife with a wide threat"],
)
def test_an_attack_in_cobardes_is_exact_with_its_critical(before, line, needed, threat, weapon, dr, hp):
    def times_rolled(roll, confirmation):
        return 0 if not lands(roll, needed) else 2 if roll >= threat and lands(confirmation, needed) else 1

    times = icepool.map(times_rolled, d20, d20)
    damage = (times @ weapon).map(lambda rolled: max(0, rolled - dr))

    result = odds(started("cobardes", *before), line)

    assert result["exact"]
    assert result["success"] == exactly(times.probability(">", 0))
    assert result["outcomes"]["critical"] == exactly(times.probability(2))
    assert result["damage"] == exactly(damage.mean())
    assert result["down"] == exactly(damage.probability(">=", hp))
    assert result["dead"] == exactly(damage.probability(">=", hp + 10))


@pytest.mark.parametrize(
    ("game", "before", "line"),
    [
        ("cobardes", ["add Kid with bow"], "force Kid: attack Jones dice 20 20"),
        ("cobardes", [], "force Lupe: attack Jones dice _ 3"),
        ("cobardes", [], "force Lupe: attack Jones dice 20 20 2"),
        ("cobardes", ["apply Jones resistant fire"], "force Lupe: attack Jones +1d4 fire damage dice 20"),
        ("cobardes", ['apply Lupe "cursed" -1d2 damage'], "force Lupe: attack Jones dice 20"),
        ("encuentros", ['apply Ana "blessed" +1d2 attack'], "attack Trasgo"),
        ("5e", [], "attack Brute advantage"),
        ("generic", [], "force Ana: attack Ogro"),
    ],
)
def test_joining_alike_branches_changes_no_chance(game, before, line, monkeypatch):
    fight = started(game, *before)
    joined = odds(fight, line)
    monkeypatch.setattr(play, "Shortcuts", lambda: Shortcuts(judged=deque(maxlen=0), summed=deque(maxlen=0)))
    apart = odds(fight, line)

    assert apart["exact"]
    assert joined.pop("branches") <= apart.pop("branches")
    assert joined == apart


@pytest.mark.parametrize(
    ("clause", "roll"), [("", d20), ("advantage", d20.highest(2)), ("disadvantage", d20.lowest(2))]
)
def test_an_attack_in_encuentros_is_exact(clause, roll):
    damage = roll.map(lambda face: d(8) + 2 + 10 * (face == 20) if lands(face, 9) else 0)

    result = odds(started("encuentros"), f"attack Trasgo {clause}")

    assert (result["exact"], result["target"]) == (True, "Trasgo")
    assert result["success"] == exactly(roll.probability(">=", 9))
    assert result["damage"] == exactly(damage.mean())
    assert result["down"] == exactly(damage.probability(">=", 10))


def test_an_area_has_figures_for_each_one_caught():
    fight = started(
        "encuentros",
        weapons=cast("encuentros")["weapons"] | {"fireball": {"kind": "area", "damage": "1d2+4"}},
    )

    def damage(needed):
        return icepool.map(
            lambda face, n: n + 5 * (face == 20) if lands(face, needed) else n // 2, d20, d(2) + 4
        )

    result = odds(fight, "Beto: area Orco, Trasgo")

    assert result["success"] == exactly(1 - d20.probability("<", 9) * d20.probability("<", 10))
    assert result["combatants"]["Orco"]["damage"] == exactly(damage(9).mean())
    assert result["combatants"]["Trasgo"]["damage"] == exactly(damage(10).mean())


@pytest.mark.parametrize(
    ("dice", "typed", "expected"),
    [
        ("2d6", (), 2 @ d(6)),
        ("12d6", (), 12 @ d(6)),
        ("1d8-1d4", (), d(8) - d(4)),
        ("4d6kh3", (), d(6).highest(4, 3)),
        ("1d6x1d4+1d4", (), d(6) * d(4) + d(4)),
        ("2d20kl1", (7,), icepool.lowest(7, d20)),
        ("8d6/2", (), (8 @ d(6)) // 2),
        ("(2d6+1d8)/2+1d4", (3, 4, 5), 6 + d(4)),
        ("6d10>=7", (), 6 @ d(10).map(lambda face: int(face >= 7))),
        ("4dF", (), 4 @ (d(3) - 2)),
        ("1d20min10", (), d20.clip(10, 20)),
        ("4d6r1dl1", (), d(6).reroll([1], depth="inf").highest(4, 3)),
        ("4d6ro<3+1d4", (), 4 @ d(6).reroll([1, 2], depth=1) + d(4)),
        ("2d6ro1", (1,), d(6) + d(6).reroll([1], depth=1)),
        ("1d6!+1d4", (6, 2), 8 + d(4)),
    ],
)
def test_a_roll_has_one_branch_for_each_total(dice, typed, expected):
    ways = ways_to_fall(dice, typed)
    assert len(ways) == len(expected)
    assert {parse(dice).total(typed + faces): chance for faces, chance in ways} == {
        total: expected.probability(total) for total in expected
    }


def test_rerolls_are_exact_and_explosions_are_sampled():
    rerolled, exploding = (odds(started("generic"), f"damage Ana {dice}") for dice in ("2d6r1", "2d6!"))
    assert (rerolled["exact"], rerolled["damage"]) == (True, exactly(8))
    assert (exploding["exact"], exploding["damage"]) == (False, pytest.approx(8.4, abs=0.4))


def test_faces_typed_with_the_line_stand():
    result = odds(started(), "attack Jones dice 15 6")
    assert (result["success"], result["damage"], result["branches"]) == (1, 9.5, 6)


def test_real_dice_are_not_asked_for():
    fight = started("encuentros", "option table_dice heroes")
    assert odds(fight, "attack Orco") == odds(started("encuentros"), "attack Orco")


@pytest.mark.usefixtures("small_limits")
def test_past_the_limit_it_samples_and_says_so(monkeypatch):
    monkeypatch.setattr(branches, "BRANCHES", 30)
    reply = protocol(started())("odds attack Jones")
    result = reply["result"]

    assert (result["exact"], result["samples"]) == (False, 400)
    assert 0 < result["margin"] < 0.01  # only the criticals were left to sample
    assert result["success"] == pytest.approx(0.65, abs=result["margin"])
    assert result["damage"] == pytest.approx(7 * (0.65 + 0.05 * 0.65), abs=0.05)
    assert "400 samples" in reply["text"]


@pytest.mark.usefixtures("small_limits")
def test_a_tie_that_could_go_on_for_ever_is_sampled():
    result = odds(started("cobardes", "set Jones str 14"), "rush Jones")
    assert not result["exact"]
    assert result["success"] == pytest.approx(0.5, abs=result["margin"])


@pytest.mark.usefixtures("small_limits")
def test_a_roll_with_too_many_totals_is_sampled():
    result = odds(started(), "damage Jones 30d100kh29")
    assert (result["exact"], result["success"], result["dead"]) == (False, None, 1)


def test_it_says_which_answer_it_assumes():
    send = protocol(started("encuentros"), "es")
    reply = send("probabilidad atacar Orco")
    assert reply["result"]["assumed"] == [{"question": "fumble", "to": None, "answer": "nothing"}]
    assert "Éxito: 65,0 %" in reply["text"]
    assert "Respuesta supuesta" in reply["text"]


def test_a_check_has_a_chance_and_a_move_has_none():
    assert odds(started(), "Paco: check str dc 15")["success"] == exactly(0.4)
    assert odds(started(), "move 3")["success"] is None


def test_one_who_keeps_its_own_count_has_no_chance_of_going_down():
    result = odds(started("encuentros", "add Eva side orcs"), "attack Eva")
    assert result["damage"] > 0
    assert result["down"] is None


@pytest.mark.usefixtures("small_limits")
def test_it_neither_depends_on_the_fights_dice_nor_touches_them():
    def begun(seed):
        fight = Encounter.create(cast("cobardes"), seed=seed)
        fight.do(OPENINGS["cobardes"])
        return fight

    def faces(fight):
        return [event.faces for event in fight.do("attack Jones").events if event.type == "rolled"]

    asked = begun("one")
    recorded = asked.events()

    assert odds(asked, "attack Jones") == odds(begun("other"), "attack Jones")
    assert asked.events() == recorded
    assert faces(asked) == faces(begun("one"))


@pytest.mark.parametrize(
    ("before", "line", "code"),
    [
        ([], "Orco: attack Ana", "not-your-turn"),
        ([], "attack Nobody", "unknown-name"),
        ([], "undo", "line-within-line"),
    ],
)
def test_a_line_that_cannot_be_played_has_no_odds(before, line, code):
    assert protocol(started("encuentros", *before))(f"odds {line}")["code"] == code


def test_a_blast_in_a_crowd_is_sampled_at_once_and_for_a_bounded_time(monkeypatch):
    monkeypatch.setattr(branches, "_MOST_EVENTS_SAMPLED", 2_000)
    fight = started("encuentros", "add Rata x20 side orcs hp 3")
    result = odds(fight, f"Beto: area {', '.join(f'Rata {number}' for number in range(1, 21))}")
    assert (result["branches"], len(result["combatants"])) == (0, 20)
    assert 0 < result["samples"] < 50


@pytest.mark.parametrize(
    ("dice", "die"), [("4d6dl1", d(6).highest(4, 3)), ("1d20+5 advantage", d20.highest(2) + 5)]
)
def test_a_roll_has_the_chance_of_each_total(dice, die):
    reply = protocol(started())(f"odds roll {dice}")
    assert reply["result"]["totals"] == {str(n): exactly(die.probability(n)) for n in die.outcomes()}
    assert f"on average: {round(float(die.mean()), 2)}" in reply["text"]


def test_a_check_has_the_chance_of_each_one_named():
    fight = started("generic", "add Rat x2 dex 14")
    assert odds(fight, "check all Rat dex dc 13")["passes"] == {"Rat 1": exactly(0.5), "Rat 2": exactly(0.5)}
    assert odds(fight, "check Rat 2 dex dc 8")["success"] == exactly(0.75)


def test_a_roll_of_very_many_dice_is_sampled_less_often():
    assert 100 < started("generic").send("odds roll 1000d10000")["result"]["samples"] < 200
