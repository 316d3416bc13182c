"""The players' step numbers, disputes, interventions, seals, and `--seen`."""

import json
import shutil

import pytest

from asalto.engine import Encounter, Refused
from asalto.replays import audit, explain
from support import RELEASED, TESTS, asalto, protocol, started
from support.forgery import read, rechained, write
from support.views import stream_of

SECRET_THEN_SHOT = ("note secret: a trap", "attack Jones dice 8 3 4")  # the shot is step 4, and p3
ROUND = ("next",) * 4


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.asalto"


def table(*lines, game="cobardes", path=None):
    return started(game, *lines, path=path, players=["mexico" if game == "cobardes" else "heroes"])


def players_copy(path):
    copy = path.with_name("players.jsonl")
    copy.write_text(asalto("export", path, "--view", "players").out, encoding="utf-8")
    return copy


def disputed(send):
    return [(each["step"], each["by"], each["text"]) for each in send("state")["disputes"]]


# The players' numbers


@pytest.mark.parametrize(
    ("line", "health"),
    [
        ('amend p3 -2 "smoke"', 20),
        ('corregir j3 -2 "humo"', 20),
        ("insert p3 damage Jones 1", 12),
        ("strike p3", 20),
        ("undo to p3", 13),
        ("undo to p2", 20),
    ],
)
def test_a_line_takes_the_players_number(line, health):
    fight = table(*SECRET_THEN_SHOT, "next")
    fight.do(line)
    assert fight.state.combatants["Jones"].hp == health


def test_queries_and_commands_take_it_too(path):
    with table(*SECRET_THEN_SHOT, "damage Jones 1", path=path) as fight:
        send = protocol(fight)
        assert send("explain p3")["text"] == send("explain 4")["text"]
        assert send("whatif strike p3")["result"] == send("whatif strike 4")["result"]
        assert send("strike p9")["code"] == "no-such-players-step"
    assert "Paco hits Jones" in asalto("explain", path, "p3").out
    assert json.loads(asalto("state", path, "--json", "--at", "p3").out)["combatants"]["Jones"]["hp"] == 13
    assert asalto("explain", path, "p9").status == 2


@pytest.mark.parametrize(
    ("language", "row"),
    [
        ("en", "4 Paco: attack Jones (p3 to the players)"),
        ("es", "4 Paco: atacar Jones (j3 para los jugadores)"),
    ],
)
def test_the_log_shows_both_numbers_where_they_differ(language, row):
    start, _, note, shot = protocol(table(*SECRET_THEN_SHOT), language)("log 3")["text"].splitlines()
    assert ("(" in start + note, shot.strip()) == (False, row)


def test_an_old_number_of_the_players_names_what_replaced_it():
    fight = table(*SECRET_THEN_SHOT, "strike 3", "amend p3 attack Smith", "amend p3 dice 8 6 6")
    assert fight.state.combatants["Smith"].hp == 5


# Disputes


def test_a_dispute_is_marked_for_everyone_in_their_own_numbers():
    fight = table(*SECRET_THEN_SHOT)
    master, players = protocol(fight), protocol(fight, view="players")
    assert players({"line": "dispute 3 he had cover", "by": "Eva", "as": ["Lupe"]})["status"] == "done"
    assert (disputed(master), disputed(players)) == (
        [(4, "Eva", "he had cover")],
        [(3, "Eva", "he had cover")],
    )
    assert master({"line": "settle 4", "as": ["Lupe"]})["status"] == "refused"
    assert master("settle p3")["disputes"] == disputed(players) == []
    assert master("settle 4")["code"] == "not-disputed"
    assert audit(fight).findings == ()


def test_disputes_in_spanish():
    send = protocol(table(*SECRET_THEN_SHOT), "es")
    reply = send("disputar 4 tenía cobertura")
    assert "tenía cobertura" in reply["text"]
    assert "step" not in reply["text"] + send("zanjar 4")["text"]
    assert disputed(send) == []


def test_undo_redo_reroll_and_corrections_pass_over_a_dispute():
    fight = table("damage Lupe 1", "attack Jones dice 8 3 4", "dispute 3 why?")
    send = protocol(fight)
    for line, health in (("undo", 20), ("redo", 13), ("reroll dice 8 1 1", 18), ("amend 4 dice 8 2 2", 16)):
        assert send(line)["state"]["combatants"]["Jones"]["hp"] == health
        assert disputed(send) == [(3, None, "why?")]
    assert [send(line)["status"] for line in ("undo", "settle 3", "redo")] == ["done"] * 3
    assert (fight.state.combatants["Jones"].hp, disputed(send), audit(fight).findings) == (16, [], ())


@pytest.mark.parametrize("line", ["amend 4 attack Smith", "strike 3", "insert 4 damage Jones 1", "reroll"])
def test_a_correction_that_reaches_a_dispute_settles_it_for_good(line):
    fight = table("damage Lupe 1", "attack Jones dice 8 3 4", "dispute 4", line)
    assert disputed(protocol(fight)) == disputed(protocol(fight, view="players")) == []
    assert protocol(fight)("undo")["disputes"] == []


def test_disputes_are_taken_while_a_question_waits_and_after_the_end():
    fight = table("trip Jones dice 8 3 10", "dispute 3", "settle 3", "dispute 2 who rolled?")
    assert fight.state.question.kind == "trip-back"
    for line in ("no", "end", "dispute 3 again", "settle 2"):
        fight.do(line)
    assert (disputed(protocol(fight)), fight.state.ended) == ([(3, None, "again")], True)
    assert audit(fight).findings == ()


def test_disputes_come_through_export_and_import(path, tmp_path):
    table(*SECRET_THEN_SHOT, "dispute 4 cover", "dispute 2", "settle 2", path=path).close()
    (tmp_path / "a.jsonl").write_text(asalto("export", path).out, encoding="utf-8")
    assert asalto("import", tmp_path / "a.jsonl", tmp_path / "b.asalto").status == 0
    with Encounter.open(tmp_path / "b.asalto") as fight:
        assert disputed(protocol(fight, view="players")) == [(3, None, "cover")]
    assert audit(players_copy(path)).ok


def test_a_dispute_about_a_secret_step_is_secret_too():
    fight = table(*SECRET_THEN_SHOT)
    before = stream_of(fight)
    fight.do("dispute 3 is the trap fair?")
    assert (disputed(protocol(fight, view="players")), len(disputed(protocol(fight)))) == ([], 1)
    fight.do("settle 3")
    assert stream_of(fight) == before


def test_a_dispute_needs_a_step():
    with pytest.raises(Refused) as refused:
        table("dispute 99")
    assert refused.value.code == "no-such-step"


# Interventions


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        ("set Jones hp 60", ["set"]),
        ("damage Jones 3", ["damage"]),
        ("heal Jones 3", ["heal"]),
        ('apply Jones "x" +10 attack secret', ["apply"]),
        ("add Cid hp 9", ["add"]),
        ("remove Smith", ["remove"]),
        ("give Lupe axe", ["give"]),
        ("option called_totals yes", ["option"]),
        ("attack Jones +50", ["modifier"]),
        ("attack Jones dice =3", ["typed-dice", "called-total"]),
        ("force Jones: attack Paco", ["ruling"]),
        ("attack Jones", []),
        ("note nothing", []),
    ],
)
def test_what_changes_figures_outside_the_rules_is_an_intervention(line, kinds):
    assert [each.kind for each in audit(table(line)).interventions if each.step == 3] == kinds


def test_advantage_is_an_intervention_and_setting_up_is_none():
    fight = Encounter.create({"rules": "encuentros"}, seed="test")
    for line in ("add Ana with sword", "add Orco side orcs hp 9", "set Orco hp 30", "start surprise enemies"):
        fight.do(line)
    fight.do("Ana: attack Orco advantage")
    assert [(each.step, each.kind) for each in audit(fight).interventions] == [(6, "modifier")]


def test_a_correction_names_its_target_and_does_not_list_later_lines_again():
    fight = table("damage Jones 1", "heal Jones 1", "amend 3 set Jones hp 60")
    assert [(each.step, each.kind, each.target) for each in audit(fight).interventions][1:] == [
        (3, "damage", None),
        (4, "heal", None),
        (5, "amend", 3),
        (5, "set", None),
    ]


@pytest.mark.parametrize(("language", "row"), [("en", "Round 1: heal"), ("es", "Asalto 1: curar")])
def test_the_text_groups_interventions(language, row, path):
    table(*["heal Jones 1"] * 40, path=path).close()
    assert f"  {row} 3, 4, 5, 6, 7, 8, … (+34)\n" in asalto("audit", path, "--lang", language).out


# Seals


def test_the_players_seal_passes_on_their_export_and_on_the_fight(path):
    with table(*SECRET_THEN_SHOT, *ROUND[1:], path=path) as fight:
        seal = protocol(fight, view="players")("next")["seal"]
        own = audit(fight).seal
        fight.do("strike 4")
    copy = players_copy(path)
    assert seal != own
    assert [audit(copy, seal=seal).ok, audit(path, seal=[seal, own]).ok] == [True, True]
    assert any("game master's own" in note for note in audit(copy, seal=own).unchecked)
    assert [finding.check for finding in audit(copy, seal="0" * 20).findings] == ["seal"]


def test_the_players_seal_binds_what_they_cannot_see(path, tmp_path):
    with table(*SECRET_THEN_SHOT, *ROUND[1:], path=path) as fight:
        seal = protocol(fight, view="players")("next")["seal"]
    rewritten = asalto("export", path).out.replace("a trap", "a gift").splitlines()
    forged = write(tmp_path / "forged.jsonl", rechained(map(json.loads, rewritten)))
    assert audit(forged).ok
    assert [finding.check for finding in audit(forged, seal=seal).findings] == ["seal"]


@pytest.mark.parametrize(
    ("language", "words"), [("en", "whole log"), ("es", "registro completo")], ids=["en", "es"]
)
def test_the_players_report_says_what_only_the_whole_log_can_prove(language, words, path):
    table("attack Jones", path=path).close()
    ran = asalto("audit", players_copy(path), "--lang", language)
    assert (ran.status, words in ran.out) == (0, True), ran.out


def test_players_find_a_false_sum_at_once_and_a_false_face_after_the_end(path):
    with table("Paco: check str", path=path) as fight:
        assert "key" not in players_copy(path).read_text(encoding="utf-8")
        fight.do("end")
    copy = players_copy(path)
    assert audit(copy).rolls_checked == 1
    events = read(copy)
    roll = next(event for event in events if event.get("purpose") == "str")
    shift = 1 if roll["faces"][0] < 20 else -1
    roll["total"] += shift
    assert [finding.check for finding in audit(write(copy, rechained(events[: roll["seq"]]))).findings] == [
        "dice"
    ]
    roll["faces"][0] += shift
    assert audit(write(copy, rechained(events[: roll["seq"]]))).ok
    assert [(each.step, each.check) for each in audit(write(copy, rechained(events))).findings] == [
        (3, "dice")
    ]


def test_a_roll_that_was_held_back_may_be_shown_after_a_new_seed(path):
    lines = ("add Lurker hp 9 secret dice 12", "damage Jones 21", "next", "end", "undo", "next", "end")
    table(*lines, path=path).close()
    report = audit(players_copy(path))
    assert (report.findings, report.rolls_checked) == ((), 2)  # the undo has it shown again


# What a player was shown


def test_a_copy_may_be_cut_anywhere(path):
    table(*SECRET_THEN_SHOT, *ROUND, "amend 4 attack Smith", path=path).close()
    copy = players_copy(path)
    events = read(copy)
    for count in range(1, len(events) + 1, 3):
        report = audit(path, seen=write(copy, events[:count]))
        assert (report.findings, report.events_seen) == ((), count)


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_copy_that_differs_or_goes_further_fails(language, path, tmp_path):
    table(*SECRET_THEN_SHOT, path=path).close()
    shutil.copyfile(path, tmp_path / "cut.asalto")
    with Encounter.open(path) as fight:
        fight.do("next")
    copy = players_copy(path)
    assert asalto("audit", path, "--seen", copy, "--lang", language).status == 0
    assert asalto("audit", tmp_path / "cut.asalto", "--seen", copy, "--lang", language).status == 1

    events = read(copy)
    damage = next(event for event in events if event["type"] == "damaged")
    damage["amount"] += 1
    (finding,) = audit(path, seen=write(copy, rechained(events)), language=language).findings
    assert (finding.check, str(damage["seq"]) in finding.text) == ("seen", True)


def test_a_whole_export_is_no_players_copy(path, tmp_path):
    table(path=path).close()
    (tmp_path / "a.jsonl").write_text(asalto("export", path).out, encoding="utf-8")
    assert asalto("audit", path, "--seen", tmp_path / "a.jsonl").status == 2


@pytest.mark.parametrize("game", RELEASED)
def test_what_release_1_0_showed_still_holds(game, path):
    fixtures = TESTS / "fixtures" / "format-1"
    shutil.copyfile(fixtures / f"{game}.asalto", path)
    copy = fixtures / f"{game}.players.jsonl"
    ends = {event["step"] for event in read(fixtures / f"{game}.jsonl") if event["type"] == "round_ended"}
    seals = [e["hash"][:20] for e in read(fixtures / f"{game}.jsonl") if e["step"] in ends and e.get("last")]
    with Encounter.open(path) as fight:
        fight.do("insert 2 note at last")
    report = audit(path, seal=seals, seen=copy)
    assert (report.findings, report.events_seen, bool(seals)) == ((), len(read(copy)), True)
    assert audit(copy).findings == ()


# Secrets and their effects


@pytest.mark.parametrize(
    ("secret", "lines", "words"),
    [
        ("apply Ana resistant fire secret", ["damage Ana 10 fire"], ["resistant", "resistente"]),
        ("apply Beto poisoned 1d4 secret", ["next", "next"], ["poison", "venen"]),
        ("apply Ana temp-hp 5 secret", ["damage Ana 7"], ["temp"]),
    ],
)
def test_no_secret_shows_through_what_it_causes(secret, lines, words, path):
    with table(secret, *lines, game="encuentros", path=path) as fight:
        shown = json.dumps([event for event in stream_of(fight) if event["step"] > 1])
    assert '"damaged"' in shown
    shown += "".join(asalto("replay", path, "--view", "players", "--lang", each).out for each in ("en", "es"))
    assert [word for word in words if word in shown] == []


@pytest.mark.parametrize(("language", "words"), [("en", "game master"), ("es", "director")])
def test_a_page_with_every_secret_is_marked_as_the_game_masters(language, words, path, tmp_path):
    table(*SECRET_THEN_SHOT, path=path).close()
    page = tmp_path / "out.html"
    ran = asalto("replay", path, "--html", page, "--lang", language)
    assert "--view players" in ran.out + ran.err
    whole = page.read_text(encoding="utf-8")
    ran = asalto("replay", path, "--html", page, "--view", "players", "--lang", language)
    assert "--view players" not in ran.out + ran.err
    assert whole.lower().count(words) > page.read_text(encoding="utf-8").lower().count(words)


# Previews and rerolls


@pytest.mark.parametrize(("language", "opening"), [("en", "Not certain"), ("es", "No es seguro")])
def test_an_uncertain_preview_opens_with_the_dice_that_are_yet_to_be_rolled(language, opening):
    fight = table("set Jones hp 5", "attack Jones dice 7", "next", "attack Paco dice 2")
    reply = protocol(fight, language)('whatif amend 4 +2 "height"')
    first, second = reply["text"].splitlines()[:2]
    assert (opening in first, "Paco" in second, "2d6" in second) == (True, True, True), reply["text"]
    assert reply["result"]["certain"] is False
    assert [each["step"] for each in reply["result"]["dropped"]] == [6]


def test_an_even_contest_lists_no_invented_tie_breaks():
    fight = table("next", "next", "trip Smith dice 2")
    result = protocol(fight)("whatif amend 5 dice 15")["result"]
    assert (result["certain"], [each for each in result["unrolled"] if each["purpose"] == "tie-break"]) == (
        False,
        [],
    )
    assert len(result["rolled"]) <= 4


def test_a_die_that_its_line_no_longer_uses_goes_to_a_new_roll_of_its_kind():
    shots = ("force Paco: attack Jones dice 8 6 6", "force Paco: attack Lupe dice 6")
    fight = table('apply Lupe "wall" +1 defence', "set Lupe defence 11", *shots)
    result = protocol(fight)('amend 3 apply Jones "wall" +1 defence')["result"]
    assert [fight.state.combatants[name].hp for name in ("Jones", "Lupe")] == [20, 3]
    assert result["rolled"] == []


def test_after_a_reroll_the_dice_in_force_are_shown_and_kept():
    fight = table("attack Jones dice 3", "reroll dice 18 4 4")
    assert "dice 18 4 4" in explain(fight, 5)
    assert "dice 3" not in explain(fight, 5)
    fight.do('amend 3 +1 "height"')
    assert fight.state.combatants["Jones"].hp == 12


def test_players_are_told_of_a_correction_with_what_it_dropped():
    fight = table("damage Jones 3", "next", "attack Paco dice 11 5", "amend 3 damage Jones 30")
    (revised,) = (event for event in stream_of(fight) if event["type"] == "revised")
    assert (revised["kind"], revised["target"], [each["step"] for each in revised["dropped"]]) == (
        "amend",
        3,
        [5],
    )
