"""Two hosts on one database, killed and restarted under eight writers: `python -m benchmarks.storm`.

Anything lost, doubled or out of order stops the run with an AssertionError.
"""

import json
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from threading import Event
from typing import Any

import click

from .fights import TIRELESS, skirmish
from .kills import run
from .servers import PATIENCE, POSTGRES, HostProcess, events_in

WRITERS = 8
FIGHT = "storm"
LAST_NOTE = "over"
CUT_OFF = (OSError, HTTPException)


class Storm:
    def __init__(self, hosts: list[HostProcess]) -> None:
        self.hosts = hosts
        self.calm, self.abandoned = Event(), Event()
        self.answers: list[str] = []

    def write(self, writer: int) -> list[str]:
        """The ids of the lines that were confirmed. Each is sent again until it is."""
        confirmed: list[str] = []
        while not self.calm.is_set():
            name = f"{writer}-{len(confirmed)}"
            self.send(random.choice(["damage Red 1 1d6", "next", f"note secret: {name}"]), name)
            confirmed.append(name)
        return confirmed

    def send(self, line: str, name: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline and not self.abandoned.is_set():
            try:
                status, reply = random.choice(self.hosts).post(
                    f"/f/{FIGHT}/lines", {"line": line, "id": name}
                )
            except CUT_OFF:
                self.answers.append("cut off")
            else:
                self.answers.append(reply["code"] or ("duplicate" if reply["duplicate"] else "done"))
                if status != 503:
                    assert reply["status"] == "done", reply
                    return
            time.sleep(0.05)
        raise AssertionError(f"{name} was never taken")

    def listen(self, host: HostProcess, is_master: bool) -> list[dict[str, Any]]:
        heard: list[dict[str, Any]] = []
        while not self.abandoned.is_set():
            after = heard[-1]["seq"] if heard else 0
            with suppress(*CUT_OFF), closing(host.listen(FIGHT, is_master, after)) as feed:
                for event in events_in(feed):
                    heard.append(event)
                    if event["type"] == "noted" and event["text"] == LAST_NOTE:
                        return heard
            time.sleep(0.05)
        return heard

    def wait_for_play(self) -> None:
        """So that each blow falls on lines that are under way."""
        since, wanted = len(self.answers), random.randint(10, 60)
        deadline = time.monotonic() + PATIENCE
        while self.answers[since:].count("done") < wanted:
            assert time.monotonic() < deadline, f"play did not go on: {Counter(self.answers[since:])}"
            time.sleep(0.01)


@click.command()
@click.option("--rounds", default=20, help="In each, both hosts are killed, and then the database.")
def main(rounds: int) -> None:
    with POSTGRES["Postgres"](durable=True) as server:
        store = server.new_database()
        with (
            ThreadPoolExecutor(2 * WRITERS) as threads,
            HostProcess(store) as one,
            HostProcess(store) as other,
        ):
            storm = Storm([one, other])
            one.post("/fights", {"name": FIGHT, "scenario": skirmish("cobardes", 4, 20, TIRELESS)})
            one.play(FIGHT, "start")
            audiences = [(host, is_master) for host in storm.hosts for is_master in (True, False)] * 2
            listeners = [threads.submit(storm.listen, *audience) for audience in audiences]
            writers = [threads.submit(storm.write, writer) for writer in range(WRITERS)]
            try:
                for _ in range(rounds):
                    _strike(storm, server)
                storm.calm.set()
                confirmed = [writer.result() for writer in writers]
                storm.send(f"note {LAST_NOTE}", LAST_NOTE)
                heard = [listener.result(PATIENCE) for listener in listeners]
            finally:
                storm.abandoned.set()
        views = {is_master: _exported(store, is_master) for is_master in (True, False)}
        for (_, is_master), events in zip(audiences, heard, strict=True):
            assert events == views[is_master], "a listener did not get every event once and in order"
        recorded = [event["request"] for event in views[True] if event.get("request")]
        for writer, own in enumerate(confirmed):
            assert [name for name in recorded if name.startswith(f"{writer}-")] == own
        run("audit", FIGHT, "--store", store)
    print(f"{2 * rounds} kills of a host, {rounds} of the database; {sum(map(len, confirmed)):,} lines,")
    print(f"{len(views[True]):,} events, {len(heard)} listeners. Answers: {dict(Counter(storm.answers))}")


def _strike(storm: Storm, server: Any) -> None:
    for host in storm.hosts:
        storm.wait_for_play()
        host.kill()
        host.start()
    storm.wait_for_play()
    server.restart()
    storm.wait_for_play()


def _exported(store: str, is_master: bool) -> list[dict[str, Any]]:
    rows = run("export", FIGHT, "--store", store, "--view", "full" if is_master else "players")
    return [json.loads(row) for row in rows.splitlines()]


if __name__ == "__main__":
    main()
