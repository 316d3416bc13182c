"""`play --json`: one object for each line, requests, and several programs on one fight."""

import json
import subprocess

import pytest

from asalto.engine import Encounter
from asalto.replays import audit
from support import asalto, protocol, spawn, started

LURKER = "add Lurker side wolves hp 3737 secret"


@pytest.fixture
def path(tmp_path):
    started(path=tmp_path / "fight.asalto", players=["mexico"]).close()
    return tmp_path / "fight.asalto"


def play(path, *lines, view="full"):
    sent = [line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines]
    ran = asalto("play", path, "--json", "--view", view, stdin=b"\n".join(sent) + b"\n")
    assert (ran.status, ran.err) == (0, "")
    return [json.loads(line) for line in ran.out.splitlines()]


def at_table(*lines, view="players", **changes):
    """The fight, and a way to send lines to it."""
    fight = started("cobardes", *lines, players=["mexico"], **changes)
    return fight, protocol(fight, view=view)


def test_every_input_line_gets_exactly_one_object(path):
    bad = [b"{", b"{}", b'{"line": 3}', b'{"line": "next", "expects": 3}', b'{"line": "next"} x']
    bad += [b'{"line": "\\ud800"}', b'{"line": "next", "id": true}', b'{"line": ' + b"[" * 5000]
    others = [b"", b"# a comment", b"\xff\xfe\x00", b"[1]", b"x" * 200_000, {"line": "next\nnext"}]
    replies = play(path, *bad, *others, {"line": "note \x85", "by": "a\u2028b"}, b"next")
    assert [reply["code"] for reply in replies[: len(bad)]] == ["bad-request"] * len(bad)
    statuses = [reply["status"] for reply in replies[len(bad) :]]
    assert statuses[:6] == ["done", "done", "refused", "refused", "refused", "refused"]
    assert (len(statuses), replies[-1]["state"]["active"]) == (8, "Jones")


def test_a_reply_holds_the_events_as_they_are_exported(path):
    (reply,) = play(path, {"line": "damage Jones 5", "by": "marta"})
    exported = asalto("export", path, "--after", reply["events"][0]["seq"] - 1).out
    assert reply["events"] == [json.loads(line) for line in exported.splitlines()]
    assert (reply["step"], reply["events"][0]["by"]) == (3, "marta")


@pytest.mark.parametrize("view", ["full", "players"])
def test_a_request_that_arrives_twice_ends_one_turn_also_after_a_restart_and_an_undo(path, view):
    request = {"line": "next", "id": "turn-1"}
    first, second = play(path, request, request, view=view)
    assert (first["duplicate"], second["duplicate"], second["state"]["active"]) == (False, True, "Jones")
    _, third = play(path, b"undo", request | {"expect": 1}, view=view)
    assert (third["duplicate"], third["state"]["active"]) == (True, "Paco")
    assert (first["step"], first["events"]) == (second["step"], second["events"])
    assert (first["step"], first["events"]) == (third["step"], third["events"])


def test_the_id_of_a_refused_line_is_not_used_up():
    _, send = at_table(view="full")
    assert send({"line": "attack Nobody", "id": 7})["status"] == "refused"
    assert send({"line": "next", "id": 7})["duplicate"] is False


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("attack Jones", None),
        ("next", None),
        ("state", None),
        ("Jones: attack Paco", "not-yours"),
        ("force Paco: attack Jones", "game-master-only"),
        ("heal Paco 5", "game-master-only"),
        ("undo", "game-master-only"),
        ("amend 2 start", "game-master-only"),
        ("odds attack Jones", "game-master-only"),
        ("whatif strike 2", "game-master-only"),
    ],
)
@pytest.mark.parametrize("view", ["full", "players"])
def test_as_allows_only_ones_own_actions(line, code, view):
    _, send = at_table(view=view)
    assert send({"line": line, "as": ["paco", "Lupe"]})["code"] == code


def test_as_allows_only_ones_own_answers():
    _, send = at_table(table_dice=["mexico"])
    assert send({"line": "attack Jones", "as": ["Paco"]})["question"]["to"] == "Paco"
    assert send({"line": "20", "as": ["Lupe"]})["code"] == "not-yours"
    assert send({"line": "2", "as": ["Paco"]})["status"] == "done"


@pytest.mark.parametrize("view", ["full", "players"])
def test_a_stale_expect_is_refused(view):
    _, send = at_table(view=view)
    seen = send("note one")["events"][-1]["seq"]
    newest = send({"line": "next", "expect": seen})["events"][-1]["seq"]
    stale = send({"line": "next", "expect": seen})
    assert (stale["code"], stale["state"]["active"]) == ("stale", "Jones")
    assert str(newest) in stale["reason"]


def test_a_secret_line_makes_no_players_request_stale():
    fight, send = at_table()
    seen = send("note one")["events"][-1]["seq"]
    fight.do("note secret: two")
    reply = send({"line": "next", "expect": seen})
    assert (reply["step"], reply["events"][0]["seq"]) == (4, seen + 1)


def test_programs_that_write_at_once_each_apply_on_the_newest_state(path):
    def start(view):
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "encoding": "utf-8"}
        program = spawn("play", path, "--json", "--view", view, **options)
        print("state", file=program.stdin, flush=True)
        return program

    programs = {5: start("full"), 3: start("players")}
    for program in programs.values():
        assert json.loads(program.stdout.readline())["status"] == "done"  # both have read 20 hit points
    for amount, program in programs.items():
        program.stdin.write(f'damage Paco {amount}\n{{"line": "next", "id": "once"}}\n' + "note x\n" * 20)
        program.stdin.flush()
    replies = [
        [json.loads(line) for line in each.communicate()[0].splitlines()] for each in programs.values()
    ]
    assert sorted(of_one[1]["duplicate"] for of_one in replies) == [False, True]
    with Encounter.open(path) as fight:
        assert (fight.state.combatants["Paco"].hp, fight.state.active) == (12, "Jones")
        assert sorted(event.amount for event in fight.events() if event.type == "damaged") == [3, 5]
        assert sum(event.type == "noted" for event in fight.events()) == 40
    assert audit(path).ok


def test_a_file_that_can_no_longer_be_read_still_gets_a_reply(path):
    with Encounter.open(path) as fight:
        send = protocol(fight, view="players")
    reply = send("next")
    assert (reply["status"], reply["state"]["active"]) == ("refused", "Paco")


def test_no_reply_in_the_players_view_holds_a_secret(path):
    lines = [LURKER, "damage Lurker 2929", "undo", "note secret: Lurker", "log", "explain", "state", "next"]
    replies = play(path, *(line.encode() for line in lines), view="players")
    assert [reply["status"] for reply in replies] == ["done"] * len(lines)
    assert [reply["step"] for reply in replies[:4]] == [None] * 4
    assert not any(secret in json.dumps(replies) for secret in ("Lurker", "wolves", " 3737", " 2929"))


def test_log_and_explain_take_the_views_numbers():
    _, send = at_table("note secret: one", "attack Jones dice 15 3 4")
    assert [entry["step"] for entry in send("log")["result"]] == [2, 3]
    assert "attack Jones" in send("explain 3")["text"]
    assert send("explain 4")["status"] == "refused"


@pytest.mark.parametrize("line", ["amend 2 start", "strike 2", "insert 2 note x", "undo to 1"])
def test_a_step_cannot_be_changed_by_its_number_in_the_players_view(line):
    assert at_table()[1](line)["code"] == "full-view-only"


@pytest.mark.parametrize("line", ["attack Lurker", "attack Lurkr", "attack Lu", "attack L", "Lurker: next"])
def test_guessing_at_a_secret_name_finds_nothing(line):
    request = {"line": line, "as": ["Paco"]}
    reply = at_table(LURKER + " dice 1")[1](request)
    assert "Lurker" not in json.dumps(reply)
    expected = at_table()[1](request)
    assert (reply["code"], reply["reason"], reply["text"]) == (
        expected["code"],
        expected["reason"],
        expected["text"],
    )


@pytest.mark.parametrize("view", ["full", "players"])
def test_a_player_is_not_told_who_is_in_the_way(view):
    _, send = at_table("place Paco 2,2", f"{LURKER} at 3,2 dice 1", view=view, map={"size": [9, 9]})
    reply = send({"line": "move 3,2", "as": ["Paco"]})
    assert (reply["code"], "Lurker" in reply["reason"]) == ("not-possible", False)


def test_a_refusal_gives_no_distance_to_the_hidden_and_no_figure_from_another_sheet():
    lines = ("place Ana 1,1", "place Orco 9,9", "apply Orco hidden")
    send = protocol(started("encuentros", *lines, players=["heroes"], map={"size": [9, 9]}), view="players")
    assert not any(map(str.isdigit, send("trip Orco")["reason"]))
    assert "has 30 ft" in send("move 9,1")["reason"]
    send("next"), send("next")
    reply = send("move 1,9")
    assert (reply["status"], "30" in reply["reason"]) == ("refused", False)


def test_a_players_next_that_is_held_back_is_recorded_and_shows_nothing():
    fight, send = at_table(f"{LURKER} dice 19")
    reply = send({"line": "next", "as": ["Paco"]})
    assert (reply["status"], reply["step"], reply["events"]) == ("done", None, [])
    assert (reply["state"]["active"], fight.state.active) == ("Paco", "Lurker")
    assert send({"line": "next", "as": ["Paco"]})["code"] == "not-yours"


def test_the_players_get_the_seal_that_an_audit_proves(path):
    seal = play(path, b"note secret: x", *[b"next"] * 4, view="players")[-1]["seal"]
    assert asalto("audit", path, "--seal", seal).status == 0


@pytest.mark.parametrize("view", ["full", "players"])
def test_an_undo_says_what_it_changed(view):
    _, send = at_table("damage Paco 5", view=view)
    (change,) = send("undo")["result"]["changes"]
    assert (change["name"], change["before"]["hp"], change["after"]["hp"]) == ("Paco", 15, 20)
