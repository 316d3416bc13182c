"""`log`, `explain`, `replay`, and what a correction says of itself."""

import json
import re

import pytest

from asalto.events import LogError
from asalto.replays import explain
from support import asalto, protocol, started

TRIP_THEN_SHOT = ("trip Jones dice 8 10 10", "next", 'attack Paco +1 "spite" dice 10')


def test_an_explanation_traces_each_modifier_to_its_step():
    assert explain(started("cobardes", *TRIP_THEN_SHOT), 5).splitlines() == [
        '   5 Jones: attack Paco +1 "spite"',
        '       Round 1. Typed as: attack Paco +1 "spite" dice 10',
        "       Jones, attack (sabre): 10",
        "         1d20 showing 10, real dice",
        "         +2 attack",
        "         +1 DEX",
        "         −4 prone, since step 3: Paco: trip Jones",
        "         +1 spite",
        "       against Paco's 14",
        "       Jones misses Paco.",
    ]


def test_an_explanation_comes_in_spanish_too():
    text = explain(started("cobardes", *TRIP_THEN_SHOT), 5, language="es")
    assert "−4 tumbado, desde el paso 3: Paco: derribar Jones" in text


def test_an_explanation_holds_the_answers_whichever_step_is_named():
    fight = started("cobardes", "trip Jones dice 8 3 10", "yes dice 15 3", "next")
    assert explain(fight, 3) == explain(fight, 4)
    assert "Jones trips Paco." in explain(fight, 3)


def test_an_explanation_says_what_has_become_of_the_step():
    fight = started("cobardes", *TRIP_THEN_SHOT, "strike 3")
    assert "This step has been taken back." in explain(fight, 3)
    assert "Step 5 has been played again as step 8." in explain(fight, 5)
    assert "Taken back: Paco: trip Jones" in explain(fight, 6)
    with pytest.raises(LogError, match="no step 99"):
        explain(fight, 99)


def test_log_lists_the_declarations_in_force():
    send = protocol(started("cobardes", *TRIP_THEN_SHOT, "undo"))
    assert [(row["step"], row["line"]) for row in send("log 2")["result"]] == [
        (3, "Paco: trip Jones"),
        (4, "Paco: next"),
    ]


def test_an_undo_says_what_it_took_back():
    text = protocol(started("cobardes", "attack Jones dice 8 3 4"))("undo")["text"]
    assert "Taken back: Paco: attack Jones (step 3)" in text
    assert "Jones: 13 → 20 hp." in text


def test_a_correction_answers_with_what_flipped_was_rolled_and_changed():
    reply = protocol(started("cobardes", *TRIP_THEN_SHOT))("strike 3")
    result = reply["result"]
    assert reply["step"] == reply["events"][0]["step"] == 6
    assert result["flipped"] == [{"step": 8, "replaces": 5, "was": ["miss"], "now": ["hit"]}]
    assert [(roll["roller"], roll["purpose"]) for roll in result["rolled"]] == [("Jones", "damage")]
    assert {change["name"]: change["before"]["conditions"] for change in result["changes"]} == {
        "Paco": [],
        "Jones": ["prone"],
    }
    assert "Was: Jones misses Paco. Now: Jones hits Paco." in reply["text"]


def test_a_correction_lists_what_it_dropped_and_passed():
    send = protocol(
        started("cobardes", "damage Jones 30", "next", "attack Smith dice 2", "next", "attack Lupe dice 2")
    )
    reply = send("amend 3 damage Lupe 30")
    assert [each["actor"] for each in reply["result"]["passed"]] == ["Jones"]
    assert [each["step"] for each in reply["result"]["dropped"]] == [5, 6]
    assert "Dropped: Lupe: attack Smith (step 5). Lupe has no turn left in round 1." in reply["text"]


def test_whatif_records_nothing_and_shows_no_die_that_is_to_come():
    fight = started("cobardes", *TRIP_THEN_SHOT)
    before, reply = fight.events(), protocol(fight)("whatif strike 3")
    assert fight.events() == before
    assert [(roll["total"], roll["average"]) for roll in reply["result"]["rolled"]] == [(5, True)]
    assert "at its average" in reply["text"]


@pytest.fixture
def corrected(tmp_path):
    lines = (
        "attack Jones dice 8 3 4",
        "next",
        "next",
        "next",
        "next",
        "damage Lupe 2",
        "undo",
        "amend 3 attack Smith",
    )
    started("cobardes", *lines, path=tmp_path / "a.asalto").close()
    return tmp_path / "a.asalto"


def test_a_replay_follows_the_steps_in_force_and_marks_corrections(corrected):
    text = asalto("replay", corrected).out
    assert "Correction: step 3 is amended." in text
    assert "Paco: attack Smith (in place of step 3)" in text
    assert "1d20 [8] +3 attack +2 DEX = 13 against 12" in text
    assert "attack Jones" not in text
    assert "damage Lupe" not in text


def test_as_played_shows_what_was_taken_back(corrected):
    text = asalto("replay", corrected, "--as-played").out
    assert "Paco: attack Jones [taken back]" in text
    assert "damage Lupe 2 [taken back]" in text


def test_a_round_is_replayed_between_the_tables_before_and_after(corrected):
    text = asalto("replay", corrected, "--round", 1).out
    assert (
        text.index("Before")
        < text.index("15/15")
        < text.index("Smith takes 5")
        < text.index("After")
        < text.index("10/15")
    )
    assert "Round 2" not in text
    assert asalto("replay", corrected, "--round", 3) == (2, "", "Round 3 has not been played.\n")
    assert asalto("replay", corrected, "--round", 9, "--as-played").err == "Round 9 has not been played.\n"


def test_state_at_a_step_is_as_it_stood_and_at_a_round_follows_the_steps_in_force(corrected):
    def health(*options):
        state = json.loads(asalto("state", corrected, "--json", *options).out)
        return state["round"], state["combatants"]["Jones"]["hp"], state["combatants"]["Smith"]["hp"]

    assert health("--at", 3) == (1, 13, 15)
    assert health("--at", 10) == health() == (2, 20, 10)
    assert health("--round", 1) == (1, 20, 10)


def test_an_option_is_told_with_its_value():
    send = protocol(started("encuentros", "option objectives.orcs position 4,2"))
    assert "Option group moves: no." in send("option group_moves no")["text"]
    assert (
        "Option objectives: heroes (rout), orcs (position 4,2)."
        in send("option objectives.heroes rout")["text"]
    )


def test_undoing_and_redoing_a_correction_names_only_the_lines_that_it_changed():
    fight = started("cobardes", "damage Paco 3", "next", "attack Lupe", "next", "amend 3 damage Paco 5")

    def lines_named(line):
        return re.findall(r"(Taken|Brought) back: (.*) \(step", fight.send(line)["text"])

    assert lines_named("undo") == [("Taken", "damage Paco 5"), ("Brought", "damage Paco 3")]
    assert lines_named("redo") == [("Taken", "damage Paco 3"), ("Brought", "damage Paco 5")]
