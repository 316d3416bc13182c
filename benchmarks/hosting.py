"""What a host costs: its memory, its work for listeners, and its load on the database. Linux only."""

import os
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from http.client import HTTPResponse
from pathlib import Path
from statistics import median, quantiles

from asalto.table.web.server import allow_many_connections

from .fights import TIRELESS, Workshop, skirmish
from .servers import POSTGRES, HostProcess, events_in, has_postgres
from .timing import Row, against, alternately, duration

_TURNS = 10  # of two lines each, in every one of the many fights
_TURNS_TIMED = 100  # CPU time is counted in hundredths of a second
_MOST_MEGABYTES = 400


class _Table:
    """A fight of ten, and those who listen to its players' view."""

    def __init__(self, host: HostProcess, name: str) -> None:
        self.host, self.name = host, name
        self.feeds: list[HTTPResponse] = []
        host.post("/fights", {"name": name, "scenario": skirmish("cobardes", 10, 20, TIRELESS)})
        host.play(name, "start")

    def add_listeners(self, host: HostProcess, number: int, opened: ExitStack) -> None:
        feeds = [opened.enter_context(host.listen(self.name)) for _ in range(number)]
        self.feeds += feeds
        _hear_line(feeds, "activated")

    def turn(self) -> tuple[float, float]:
        """An attack, then `next`. Returns the seconds until the attack's reply, and until all heard it."""
        start = time.perf_counter()
        self.host.play(self.name, "force Red 2: attack Blue 2")
        replied = time.perf_counter()
        _hear_line(self.feeds, "rolled")
        heard = time.perf_counter()
        self.host.play(self.name, "next")
        _hear_line(self.feeds, "activated")
        return replied - start, heard - start


def _hear_line(feeds: Iterable[HTTPResponse], holding: str) -> None:
    for events in map(events_in, feeds):
        next(event for event in events if event["type"] == holding)


@contextmanager
def _database(workshop: Workshop) -> Iterator[tuple[str, int]]:
    """Its address, and the server's process."""
    allow_many_connections()
    with POSTGRES["Postgres"](durable=True, folder=workshop.folder.parent) as server:
        yield server.new_database(), server.pid


def many_fights(workshop: Workshop) -> Iterator[Row]:
    allow_many_connections()
    (folder := workshop.new_path("")).mkdir()
    yield _peak_memory(workshop, str(folder), "in a folder")
    if has_postgres():
        with _database(workshop) as (store, _):
            yield _peak_memory(workshop, store, "on PostgreSQL")


def _peak_memory(workshop: Workshop, store: str, where: str) -> Row:
    with HostProcess(store) as host, ExitStack() as opened:
        tables = [_Table(host, f"table{number}") for number in range(workshop.fewer(1000))]
        for table in tables:
            table.add_listeners(host, 1, opened)
        for turns in (_TURNS - 1, 1):  # the second time round, each has been shut and is opened again
            for table in tables:
                for _ in range(turns):
                    table.turn()
        status = Path(f"/proc/{host.process.pid}/status").read_text(encoding="utf-8")
    megabytes = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6
    work = f"Peak memory of a host with {len(tables):,} live fights {where}"
    return Row(work, f"{megabytes:.0f} MB against {_MOST_MEGABYTES}", megabytes / _MOST_MEGABYTES, at_most=1)


def other_host(workshop: Workshop) -> Iterator[Row]:
    if not has_postgres():
        return
    with _database(workshop) as (store, _), ExitStack() as opened:
        one, other = (opened.enter_context(HostProcess(store)) for _ in range(2))
        table = _Table(one, "table")
        table.add_listeners(other, 1, opened)
        replied, heard = zip(*(table.turn() for _ in range(workshop.fewer(500))), strict=True)
    figures = f"{against(median(heard), median(replied))}; 99% within {duration(quantiles(heard, n=100)[-1])}"
    work = "From sending an attack to a listener on the other host, against to its reply"
    yield Row(work, figures, median(heard) / median(replied))


def many_listeners(workshop: Workshop) -> Iterator[Row]:
    if not has_postgres():
        return
    with _database(workshop) as (store, _), HostProcess(store) as host, ExitStack() as opened:
        crowded, quiet = _Table(host, "crowded"), _Table(host, "quiet")
        crowded.add_listeners(host, workshop.fewer(200), opened)
        quiet.add_listeners(host, 1, opened)
        spent = partial(_cpu_seconds, host.process.pid)
        sides = (partial(_cost_of_a_line, table, spent) for table in (crowded, quiet))
        many, one = alternately(*sides, times=workshop.fewer(5))
    yield Row(
        f"A host's work for a line: {len(crowded.feeds)} listeners against 1", against(many, one), many / one
    )


def work_of_the_database(workshop: Workshop) -> Iterator[Row]:
    if not has_postgres():
        return
    with _database(workshop) as (store, server), ExitStack() as opened:
        one, other = (opened.enter_context(HostProcess(store)) for _ in range(2))
        table = _Table(one, "table")
        for host in (one, other):
            table.add_listeners(host, 1, opened)
        spenders = (
            partial(_cpu_seconds, server),
            partial(_cpu_seconds, one.process.pid, other.process.pid),
        )
        sides = (partial(_cost_of_a_line, table, spent) for spent in spenders)
        database, hosts = alternately(*sides, times=workshop.fewer(5))
        ((size,),) = POSTGRES["sql"](
            store,
            """SELECT (pg_total_relation_size('asalto.steps') + pg_total_relation_size('asalto.snapshots'))
            / count(*) FROM asalto.steps""",
        )
    work = "Work for a line that is heard on two hosts: the database's against the hosts'"
    yield Row(work, f"{against(database, hosts)}; {size:,} bytes stored", database / hosts)


def _cost_of_a_line(table: _Table, spent: Callable[[], float]) -> float:
    before = spent()
    for _ in range(_TURNS_TIMED):
        table.turn()
    return (spent() - before) / (2 * _TURNS_TIMED)


def _cpu_seconds(*processes: int) -> float:
    """With their children's, as PostgreSQL has one for each connection."""
    ticks = 0
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it has ended
            _, parent, *fields = file.read_bytes().rpartition(b")")[2].split()
            if int(file.parent.name) in processes or int(parent) in processes:
                ticks += sum(map(int, fields[9:13]))  # its own, and those of its children that have ended
    return ticks / os.sysconf("SC_CLK_TCK")
