import pytest

from asalto.engine import Encounter, Refused
from asalto.replays import audit
from support import protocol, started


def test_a_waiting_question_survives_closing_the_program(tmp_path):
    with started("cobardes", "trip Jones dice 8 3 10", path=tmp_path / "a.asalto") as fight:
        waiting = fight.state
    with Encounter.open(tmp_path / "a.asalto") as fight:
        assert fight.state == waiting
        assert (waiting.question.to, waiting.question.options) == ("Jones", ("yes", "no"))
        assert fight.do("Sí dados 15 3").question is None
        assert "prone" in fight.state.combatants["Paco"].conditions


def test_an_answer_appends_only_what_follows():
    fight = started("cobardes", "trip Jones dice 8 3 10")
    assert [event.type for event in fight.do("no").events] == ["answered"]


@pytest.mark.parametrize(
    "line", ["next", "n", "maybe", "14", "Paco: yes", "yes please", "damage Jones 1", "redo"]
)
def test_only_an_answer_is_taken_while_a_question_waits(line):
    fight = started("cobardes", "trip Jones dice 8 3 10")
    with pytest.raises(Refused, match="Jones must answer yes or no"):
        fight.do(line)


def test_lines_that_record_nothing_are_taken_meanwhile():
    send = protocol(started("cobardes", "trip Jones dice 8 3 10"))
    assert [(send(line)["status"], send(line)["step"]) for line in ("state", "log", "explain", "")] == [
        ("done", None)
    ] * 4


def test_real_dice_are_asked_for_with_the_situation_and_may_come_a_few_at_a_time():
    send = protocol(started("cobardes", "apply Paco shaken", table_dice=["paco"]))
    assert (
        send("attack Jones +1")["question"]["text"]
        == "Paco, roll 1d20 for attack (−2 shaken, +1 said on the line)."
    )
    assert send("21")["code"] == "no-such-face"
    assert send("15")["question"]["dice"] == "2d6"
    assert send("3")["question"]["dice"] == "1d6"
    assert send("4")["state"]["combatants"]["Jones"]["hp"] == 13


def test_an_underscore_leaves_one_roll_to_the_engine():
    fight = started("cobardes", "attack Jones dice 15", table_dice=["mexico"])
    assert [event.origin for event in fight.do("_").events if event.type == "rolled"] == ["engine"]


def test_with_called_totals_a_bare_number_is_a_total_only_from_those_who_roll_real_dice():
    fight = started(
        "cobardes", "option table_dice mexico", "option called_totals yes", "attack Jones", "13", "9"
    )
    fight.do("force Jones: attack Paco dice 11 5")
    assert [fight.state.combatants[name].hp for name in ("Jones", "Paco")] == [11, 14]


def test_faces_left_over_are_said_to_be():
    assert "ignored: 3 4" in protocol(started())("attack Jones dice 2 3 4")["text"]


def test_spanish_joins_the_options_as_it_is_spoken():
    assert (
        "(nada, calidad, oportunidad u otra)"
        in protocol(started("encuentros"), "es")("atacar Orco dados 1")["text"]
    )


@pytest.mark.parametrize("harm", ["poisoned 1d4", '"burning" 1d4 fire each turn'])
def test_an_illegal_line_is_refused_before_the_dice_that_open_its_turn_are_asked_for(harm):
    fight = started("encuentros", f"apply Ana {harm}", "option table_dice Ana")
    with pytest.raises(Refused, match="own target"):
        fight.do("attack Ana")
    assert fight.do("attack Orco").question.dice == "1d4"
    assert fight.do("3").question.dice == "1d20"
    assert audit(fight).findings == ()


def test_a_spent_power_may_be_tried_before_the_die_that_brings_it_back():
    lines = ("power breath damage 3 uses 1 recharge 5", "give Ana breath", "spend Ana breath")
    fight = started("encuentros", *lines, "option table_dice Ana")
    assert fight.do("cast breath at Orco").question.dice == "1d6"
    fight.do("5")
    assert fight.state.combatants["Orco"].damage_taken == 3


@pytest.mark.parametrize("secret", ["", "secret"])
def test_rolled_health_is_asked_of_those_who_roll_real_dice(secret):
    fight = started("cobardes", "option table_dice mexico", players=["mexico"])
    assert fight.do(f"add Wolf x2 side mexico hp 2d6+1 {secret}").question.to == "Wolf 1"
    players = protocol(fight, view="players")
    assert "Wolf" not in str([players("state"), players("log")]) or not secret
    assert fight.do("3 4").question.to == "Wolf 2"
    fight.do("1 1 7 2")
    assert [fight.state.combatants[name].hp for name in ("Wolf 1", "Wolf 2")] == [8, 3]
    assert ("Wolf" in str([players("state"), players("log")])) != bool(secret)
    assert fight.do("add Rat hp 2d6").question is None
    assert audit(fight).findings == ()


@pytest.mark.parametrize(("typed", "spare"), [("10 6", None), ("10 6 3", "ignored: 3")])
def test_dice_that_wait_for_an_answer_are_not_called_spare_before_it(typed, spare):
    mage = {"name": "Mira", "hp": 20, "level": 3, "slots": [2], "spells": ["shield"], "side": "heroes"}
    send = protocol(Encounter.create({"rules": "5e", "combatants": [mage]}))
    for line in ("add Wolf", "start dice 5 15"):
        send(line)
    assert "ignored" not in send(f"attack Mira dice {typed}")["text"]
    answered = send("no")["text"]
    assert "1d6 [6]" in answered
    assert spare in answered if spare else "ignored" not in answered
