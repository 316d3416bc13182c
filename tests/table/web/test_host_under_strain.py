"""Limits, the cache of open fights, slow work, and a store that fails."""

import asyncio
import shutil
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from asalto.engine import Encounter
from asalto.engine.views import PlayersView
from asalto.events.store.folder import FolderStore
from asalto.table.service.queries import odds
from asalto.table.web import batches
from asalto.table.web.fights import Fights
from support import OPENINGS, TESTS, cast
from support.serving import PATIENCE, seated


def hear(feed, note):
    """The events up to that note."""
    events = []
    while not events or events[-1].get("text") != note:
        events += feed.until(0)
    return events


def counting(monkeypatch, owner, name):
    """The arguments of each call."""
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given, **named: calls.append(given) or original(*given, **named))
    return calls


def test_a_seat_has_a_rate_of_its_own_and_the_game_master_has_none(host):
    fight = host(seat_lines_a_second=0.001, seat_lines_at_once=3).new_fight("saloon", cast("cobardes"))
    ana, blas = seated(fight, "Ana", "Paco"), seated(fight, "Blas", "Lupe")
    answers = [ana.ask(route, b"state", key=True) for route in ("/lines", "/_/lines") * 2]
    assert [answer.status for answer in answers] == [200, 200, 200, 429]
    assert 0 < int(answers[-1].headers["retry-after"]) <= 1000
    assert {client.send("state")["status"] for client in (blas, *[fight] * 30)} == {"done"}


def test_listeners_are_limited_by_seat_view_and_host_and_one_that_leaves_makes_room(host):
    club = host(listeners_of_seat=1, listeners_of_view=2, listeners_of_host=3)
    fight, other = (club.new_fight(name, cast("cobardes")) for name in ("saloon", "other"))
    ana = seated(fight, "Ana")
    with ExitStack() as feeds:
        for client, key, refused in ((ana, True, ana), (fight, False, fight), (fight, True, other)):
            feeds.enter_context(client.feed(key=key))
            answer = refused.ask("/events", key=key)
            assert (answer.status, answer.json["code"]) == (429, "many-listeners")
            assert answer.headers["retry-after"]
    for _ in range(100 * PATIENCE):
        with closing(ana.connect("/events", key=True)) as connection:
            if connection.getresponse().status == 200:
                return
        time.sleep(0.01)
    pytest.fail("no room was made")


def test_an_upload_is_refused_by_its_length_or_as_it_grows_or_when_it_stalls(host):
    club = host(upload_bytes=1000, body_pause_seconds=0.2)
    for body, length, status in ((b"", "1001", 413), (iter([b"x" * 600] * 2), None, 413), (b"x", "2", 408)):
        headers = {"Content_Length": length} if length else {}
        assert club.ask("/fights/big", body, key=True, method="PUT", **headers).status == status
    assert club.ask("/fights", key=True).json == []


def test_listeners_do_not_keep_a_fight_open_and_miss_nothing_when_it_is_shut(host, address, monkeypatch):
    club = host(address, open_fights=1)
    fights = [club.new_fight(name, cast("cobardes")) for name in "abc"]
    views = counting(monkeypatch, PlayersView, "__init__")
    with ExitStack() as stack:
        feeds = [stack.enter_context(fight.feed()) for fight in fights]
        heard = [[] for _ in fights]
        for note in ("one", "two"):
            for fight, feed, events in zip(fights, feeds, heard, strict=True):
                fight.send(f"note {note}")
                events += hear(feed, note)
    assert all([event["seq"] for event in events] == list(range(1, len(events) + 1)) for events in heard)
    assert len(views) >= 2 * len(fights)


def test_work_is_done_in_order_of_arrival_and_a_fight_in_use_is_not_shut(tmp_path):
    for name in "ab":
        Encounter.create(cast("cobardes"), name, store=tmp_path).close()
    go_on, done = threading.Event(), []

    def referee(fight):
        return fight.referee

    async def play(busy, idle):
        first = await busy.run(referee)
        waiting = [asyncio.create_task(busy.run(lambda _: go_on.wait(PATIENCE)))]
        waiting += [asyncio.create_task(busy.run(lambda _, n=n: done.append(n))) for n in range(100)]
        assert await idle.run(referee) is not await idle.run(referee)
        go_on.set()
        await asyncio.gather(*waiting)
        assert await busy.run(referee) is first

    fights = Fights(FolderStore(tmp_path), lambda _: None, most_open=1)
    with closing(fights), ThreadPoolExecutor(1) as elsewhere:  # Playwright may have a loop in this thread
        elsewhere.submit(asyncio.run, play(fights.named("a"), fights.named("b"))).result()
    assert done == list(range(100))


def test_a_fight_has_one_log_and_one_view_and_a_line_is_encoded_once_for_all(host, monkeypatch):
    fight = host().new_fight("saloon", cast("cobardes"))
    views = counting(monkeypatch, PlayersView, "__init__")
    seat, opened = seated(fight, "Ana", "Paco"), counting(monkeypatch, FolderStore, "open")
    with ExitStack() as stack:
        feeds = [stack.enter_context(fight.feed(key=number % 2)) for number in range(20)]
        for note in ("first", "second"):
            encoded = counting(monkeypatch, batches, "_messages")
            seat.send(f"note {note}")
            for feed in feeds:
                hear(feed, note)
        for client in (fight, seat):
            assert client.ask("/_/entries?steps=2", key=True).status == 200
    assert (len(opened), len(views), len(encoded)) == (0, 1, 2)


def test_a_listener_that_does_not_read_delays_nobody_and_later_gets_everything(host):
    club = host()
    club.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)  # its connections inherit this
    fight = club.new_fight("saloon", cast("cobardes"))
    with fight.feed(key=True) as slow, fight.feed(key=True) as quick:
        heard = []
        for number in range(120):  # a megabyte, which is more than its sockets hold
            fight.send(f"note {number} {'x' * 3900}")
            heard += hear(quick, f"{number} {'x' * 3900}")
        assert slow.until(heard[-1]["seq"]) == heard


def test_a_forecast_keeps_nobody_waiting(host, monkeypatch):
    fight = host().new_fight("saloon", cast("cobardes"), OPENINGS["cobardes"])
    begun, go_on, answer = threading.Event(), threading.Event(), odds.answer
    monkeypatch.setattr(
        odds, "answer", lambda context: (begun.set(), go_on.wait(PATIENCE), answer(context))[2]
    )
    with ThreadPoolExecutor() as threads:
        forecast = threads.submit(fight.send, "odds attack Jones")
        assert begun.wait(PATIENCE)
        assert fight.send("note meanwhile")["status"] == "done"
        assert not forecast.done()
        go_on.set()
        assert forecast.result()["status"] == "done"


@pytest.mark.parametrize("open_fights", [0, 9])
def test_a_fight_that_is_put_back_to_a_backup_ends_its_feeds_and_is_served_anew(host, tmp_path, open_fights):
    fight = host(open_fights=open_fights).new_fight("saloon", cast("cobardes"))
    shutil.copy(tmp_path / "saloon.asalto", tmp_path / "earlier")
    with fight.feed() as feed:
        fight.send("note lost")
        hear(feed, "lost")
        (tmp_path / "earlier").replace(tmp_path / "saloon.asalto")
        feed.rest()
    assert fight.send("note again")["step"] == 2


def test_only_the_host_is_told_where_a_damaged_fight_is(host, tmp_path):
    (tmp_path / "torn.asalto").write_bytes(b"no fight at all")
    torn = host().at("torn")
    for key in (False, "a guess", True):
        answer = torn.ask("/state", key=key)
        assert (answer.status, answer.json["code"]) == (503, "foreign")
        assert ("torn.asalto" in answer.text) == (key is True)


def test_a_database_that_is_down_gives_503_and_then_all_goes_on(host, postgres, database):
    club = host(database)
    fight = club.new_fight("saloon", cast("cobardes"), "note before")
    with seated(fight, "Ana").feed(key=True) as feed:
        heard = hear(feed, "before")
        postgres.stop()
        try:
            answers = [
                club.ask("/fights", key=True),
                fight.ask("/state"),
                fight.ask("/lines", b"next", key=True),
            ]
        finally:
            postgres.start()
        for answer in answers:
            assert (answer.status, answer.json["code"]) == (503, "database-down")
            assert answer.headers["retry-after"]
            assert not any(secret in answer.text for secret in (postgres.password, str(postgres.port)))
        fight.send("note after")
        heard += hear(feed, "after")
    assert [event["seq"] for event in heard] == list(range(1, len(heard) + 1))


@pytest.mark.usefixtures("postgres")  # which skips it where there is none
def test_two_hosts_lose_and_double_nothing_while_they_and_the_database_are_killed():
    storm = [sys.executable, "-m", "benchmarks.storm", "--rounds", "1"]
    done = subprocess.run(storm, cwd=TESTS.parent, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
