"""`/state`, `/events` and `POST /lines`, as a program uses them."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from asalto.engine import Encounter
from support import GAMES, asalto, protocol, started


def exported(path, *options):
    return [json.loads(row) for row in asalto("export", path, *options).out.splitlines()]


@pytest.mark.parametrize("game", GAMES)
def test_state_and_events_are_those_of_the_commands_in_each_view(serve, path, game):
    table = serve(game, "add Lurker hp 37 secret", "damage Lurker 3", "next", "undo")
    for key, view in ((True, "full"), (False, "players")):
        state = json.loads(asalto("state", path, "--json", "--view", view).out)
        assert table.ask("/state", key=key).json == state
        events = exported(path, "--view", view)
        with table.feed(key=key) as feed:
            assert feed.until(events[-1]["seq"]) == events


def test_lines_get_the_replies_of_play_json(serve):
    table, play = serve(), protocol(started())
    lines = ["attack Jones dice 15 3 4\n", {"line": "next", "id": 1, "by": "bot"}, {"line": "next", "id": 1}]
    lines += [
        {"line": "next", "as": ["Paco"]},
        {"line": "next", "expect": 1},
        "dance",
        "{",
        "",
        "state",
        "undo",
    ]

    def timeless(reply):
        return reply | {"events": [(event["seq"], event["type"]) for event in reply["events"]]}

    for line in lines:
        assert timeless(table.send(line)) == timeless(play(line))


def test_a_reply_is_in_the_language_asked_for(serve):
    assert "siguiente" in serve().ask("/lines?lang=es", b"next", key=True).json["text"]


@pytest.mark.parametrize(("body", "code"), [(b"note \xff", "not-text"), (b"next\nnext", "several-lines")])
def test_a_body_that_is_no_line_is_refused(serve, body, code):
    assert serve().ask("/lines", body, key=True).json["code"] == code


def test_the_feed_resumes_within_a_step_and_the_header_beats_the_address(serve, path):
    table, events = serve("cobardes", "attack Jones dice 15 3 4"), exported(path)
    newest = events[-1]["seq"]
    with table.feed(f"/events?after={newest - 2}", key=True) as feed:
        assert feed.until(newest) == events[-2:]
    with table.feed("/events?after=1", key=True, Last_Event_ID=str(newest - 3)) as feed:
        assert feed.until(newest) == events[-3:]


def test_the_feed_has_lines_from_other_programs_and_none_from_before_its_start(serve):
    table = serve()
    newest = table.fight.events()[-1].seq
    with table.feed(f"/events?after={newest + 1}", key=True) as feed:
        outcome = table.fight.do("damage Jones 3")
        assert [event["seq"] for event in feed.until(outcome.events[-1].seq)] == [
            event.seq for event in outcome.events[1:]
        ]


def test_what_cannot_be_answered_is_refused_with_its_cause(serve):
    table = serve()
    answers = [
        table.ask("/events?after=soon"),
        table.ask("/events", Last_Event_ID="-1"),
        table.ask("/_/scene?step=99"),
        table.ask("/_/static/missing.js"),
        table.ask("/missing"),
        table.ask("/lines"),
    ]
    assert [(answer.status, answer.json["code"]) for answer in answers] == [
        *[(400, "not-a-number")] * 2,
        (404, "no-such-step"),
        *[(404, "no-route")] * 2,
        (405, "no-route"),
    ]


def test_eight_writers_and_fifty_readers_lose_and_double_nothing(serve, path):
    table, lines_each = serve(players=["mexico"]), 10

    def write(writer):
        """Half go through the server, and half straight to the file. Each sends every line twice."""
        with Encounter.open(path) as own:
            for number in range(2 * lines_each):
                name = f"{writer}-{number // 2}"
                if writer % 2:
                    own.do(f"note {name}", id=name)
                else:
                    assert table.send({"line": f"note {name}", "id": name})["status"] == "done"

    def read(feed):
        events = []
        while not events or events[-1]["type"] != "noted" or events[-1]["text"] != "over":
            events += feed.until(0)
        return events

    with ExitStack() as feeds, ThreadPoolExecutor(58) as pool:
        readers = [pool.submit(read, feeds.enter_context(table.feed(key=n % 2))) for n in range(50)]
        list(pool.map(write, range(8)))
        table.send("note over")
        heard = [reader.result() for reader in readers]

    views = [exported(path, "--view", "players"), exported(path)]
    assert heard == views * 25
    notes = [event["text"] for event in views[1] if event["type"] == "noted"]
    assert len(notes) == 8 * lines_each + 1
    for writer in range(8):
        own = [note for note in notes if note.startswith(f"{writer}-")]
        assert own == [f"{writer}-{number}" for number in range(lines_each)]
    assert asalto("audit", path).status == 0
