"""`Encounter.send` and `Encounter.follow`."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from unittest.mock import Mock

import pytest

from asalto.engine import Encounter, InputError
from asalto.events.errors import log_error
from asalto.replays import audit
from asalto.table.service import dispatch
from support import asalto, cast, protocol, started


@pytest.mark.parametrize("view", ["full", "players"])
@pytest.mark.parametrize("line", ["state", "sheet Jones", "attack Nobody", "odds attack Jones", ""])
def test_send_gives_the_protocols_reply(line, view):
    fight = started()
    assert fight.send(line, view=view, language="es") == protocol(fight, "es", view)(line)


def test_send_takes_the_protocols_fields():
    fight = started()
    assert fight.send("next", id=7, by="ana", as_=iter(["Paco"]))["events"][0]["by"] == "ana"
    assert fight.send("next", id=7)["duplicate"]
    assert fight.send("next", expect=1)["code"] == "stale"
    assert fight.send("next", by="x" * 201)["code"] == "bad-request-field"
    assert fight.send('{"line": "next"}')["status"] == "refused"


def test_an_unknown_view_or_language_is_named():
    fight = started()
    with pytest.raises(InputError, match="`full` or `players`"):
        fight.follow(view="player")
    with pytest.raises(InputError, match="`en` or `es`"):
        fight.send("state", language="fr")


def test_follow_gives_the_past_and_then_what_another_program_writes(address):
    with Encounter.create(cast("cobardes"), "duel", store=address) as fight, ThreadPoolExecutor() as threads:
        past, events = fight.events(after=2), fight.follow(after=2)
        assert list(islice(events, len(past))) == past
        threads.submit(fight.do, "note no lock is held").result()
        with Encounter.open("duel", store=address) as other:
            other.do("note from elsewhere")
        assert list(islice(events, 4)) == fight.events(after=past[-1].seq)[:4]
        rest = threads.submit(list, events)
        fight.close()
        rest.result()


def test_the_players_view_is_followed_in_its_own_numbers():
    fight = started("cobardes", "note secret: a trap", "note plain")
    events = fight.follow(view="players")
    note = next(event for event in events if event.type == "noted")
    assert (note.text, note.step) == ("plain", 3)
    fight.close()
    assert list(events) == []


def test_follow_rides_out_a_restart(postgres, database):
    with Encounter.create(cast("cobardes"), "duel", store=database) as fight, ThreadPoolExecutor() as threads:
        events = fight.follow(after=fight.events()[-1].seq)
        postgres.stop()
        coming = threads.submit(next, events)
        postgres.start()
        with Encounter.open("duel", store=database) as other:
            written = other.do("note back")
        assert coming.result() == written.events[0]
        events.close()


def test_a_repeated_id_gives_every_step_of_a_sentence():
    fight, line = started("generic"), "Ana attacks Ogro and ends her turn"
    first, again = fight.do(line, id="a" * 200), fight.do(line, id="a" * 200)
    assert len({event.step for event in first.events}) == 2
    assert (again.duplicate, again.events) == (True, first.events)


def test_a_sentence_of_several_lines_has_one_step_and_seal_however_it_is_sent():
    sentence = "Smith and Paco attack Lupe"
    done, sent = (started("cobardes", "next", "next", "next") for _ in range(2))
    outcome, reply = done.do(sentence), sent.send(sentence)
    assert outcome.step == reply["step"] == 8
    assert audit(done, seal=outcome.seal).ok
    assert audit(sent, seal=reply["seal"]).ok


def test_the_seal_of_a_round_that_ends_within_a_sentence_holds_for_the_players_own_copy(tmp_path):
    with started("cobardes", "next", "next", "next", path=tmp_path / "f.asalto") as fight:
        seal = fight.send("Smith and Paco attack Lupe", view="players")["seal"]
    asalto("export", tmp_path / "f.asalto", "--view", "players", "--output", tmp_path / "own.jsonl")
    assert asalto("audit", tmp_path / "own.jsonl", "--seal", seal).status == 0


@pytest.mark.parametrize("view", ["full", "players"])
def test_a_line_that_is_recorded_is_not_refused_because_it_cannot_be_told(view, monkeypatch):
    fight = started()
    monkeypatch.setattr(dispatch, "tell_line", Mock(side_effect=log_error("damaged-step", step=1)))
    reply = fight.send("damage Paco 5", view=view)
    assert (reply["status"], fight.state.combatants["Paco"].hp) == ("done", 15)
    assert "Do not send it again" in reply["text"]
