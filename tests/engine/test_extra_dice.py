"""Dice that call for more dice: with real faces, through corrections, and under both audits."""

import json

import pytest

from asalto.engine import Refused
from asalto.events import Rolled
from asalto.replays import audit, explain
from support import asalto, protocol, started

EVERY_KIND = "3d4!+2d6r<3+2d8ro<5+4dF+4d6dl1/2+3d10>=7+1d20min10"


def rolled(outcome):
    return [event for event in outcome.events if isinstance(event, Rolled)][-1]


def at_the_table(*lines):
    return started("cobardes", "option table_dice Paco", *lines)


def test_real_dice_are_asked_for_as_they_turn_out_to_be_needed():
    fight = at_the_table()
    asked = [fight.do(line).question.dice for line in ("Paco: roll 2d6!+1", "6 6", "6 1")]
    roll = rolled(fight.do("2"))
    assert asked == ["2d6!", "1d6+1d6", "1d6"]
    assert (roll.faces, roll.total, roll.origin, roll.key) == ((6, 6, 6, 1, 2), 22, "typed", None)
    assert audit(fight).findings == ()


@pytest.mark.parametrize(
    ("dice", "answer", "total"),
    [
        ("2d6", "3+4", 7),
        ("2d6", "3 + 4", 7),
        ("2d6!", "6+4+1", 11),
        ("3d6!", "=25", 25),
        ("4dF", "-1 - 0 +", -1),
    ],
)
def test_answers(dice, answer, total):
    assert rolled(at_the_table(f"Paco: roll {dice}").do(answer)).total == total


@pytest.mark.parametrize(
    ("lines", "answer", "pointer"),
    [
        (["Paco: roll 2d6"], "7", "=7"),
        (["attack Jones"], "12+5", "=17"),
        (["option called_totals true", "Paco: roll 2d6"], "3+4", "=7"),
        (["Paco: roll 4dF"], "3", "=3"),
    ],
)
def test_what_may_be_a_total_is_refused_with_a_pointer(lines, answer, pointer):
    with pytest.raises(Refused, match=f"write {pointer}"):
        at_the_table(*lines).do(answer)


def test_the_engine_rolls_the_extra_dice_that_were_not_typed():
    roll = rolled(started().do("roll 2d6! dice 6 2"))
    assert (roll.faces[:2], roll.typed, roll.total) == ((6, 2), 2, sum(roll.faces))
    assert len(roll.faces) > 2 and roll.faces[-1] != 6


def test_a_correction_keeps_extra_dice_and_adds_those_now_needed():
    fight = started()
    plain = rolled(fight.do("roll 12d4"))
    exploded = rolled(fight.do(f"amend {plain.step} roll 12d4!"))
    again = rolled(fight.do(f"insert {exploded.step} note before"))
    assert exploded.faces[:12] == plain.faces
    assert len(exploded.faces) == 12 + exploded.faces.count(4) > 12
    assert again.faces == exploded.faces
    assert audit(fight).findings == ()


def test_a_preview_ends_on_dice_whose_middle_faces_would_not():
    reply = protocol(started("cobardes", "note one"))("whatif amend 3 roll 1d6!>2")
    assert [roll["total"] for roll in reply["result"]["rolled"]] == [3 + 2]


def test_weapons_and_poison_take_the_notation():
    fight = started("generic", "damage Trasgo 1d4! dice 4 1")
    assert fight.state.combatants["Trasgo"].damage_taken == 5
    fight = started("encuentros")
    name = next(iter(fight.state.combatants))
    fight.do(f"apply {name} poisoned 2d4r1")
    rolls = [event for _ in range(8) for event in fight.do("next").events if isinstance(event, Rolled)]
    assert {roll.dice for roll in rolls if roll.purpose == "poison"} == {"2d4r1"}


def test_explain_says_which_faces_count():
    fight = started("cobardes", "roll 4d6r1dl1 dice 1 2 3 4 6")
    assert "of which these count: 3 4 6" in explain(fight, 3)


@pytest.mark.parametrize("view", ["full", "players"])
def test_both_audits_check_every_face(view, tmp_path):
    lines = [f"roll {EVERY_KIND}", f"roll {EVERY_KIND} dice 4 4 _", "reroll", "amend 3 roll 5d4!>2", "end"]
    started("cobardes", *lines, path=tmp_path / "a.asalto").close()
    export = tmp_path / "a.jsonl"
    export.write_text(asalto("export", tmp_path / "a.asalto", "--view", view).out, encoding="utf-8")
    events = map(json.loads, export.read_text(encoding="utf-8").splitlines())
    by_engine = [event for event in events if event["type"] == "rolled" and event["purpose"] == "roll"]
    report = audit(export)
    assert (report.findings, report.rolls_checked) == ((), len(by_engine))
