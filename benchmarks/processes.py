"""The command as a process of its own: its start, and its use of two cores."""

import json
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from .fights import Workshop, skirmish
from .timing import Row, against, alternately, seconds

_ASALTO = "from asalto.table.cli import main; main()"
_BARE_IMPORTS = "import sqlite3, hashlib, msgspec, attrs, click"


def cold_start(workshop: Workshop) -> Iterator[Row]:
    ours, bare = alternately(
        partial(seconds, _python, _ASALTO, "state", workshop.fight(workshop.long), "--json"),
        partial(seconds, _python, _BARE_IMPORTS),
        times=workshop.fewer(31),
    )
    yield Row(
        f"`asalto state --json`, against `{_BARE_IMPORTS}`", against(ours, bare), ours / bare, at_most=2
    )


def trial(workshop: Workshop) -> Iterator[Row]:
    scenario, runs, reports = workshop.new_path(".json"), workshop.fewer(300), set()
    scenario.write_text(json.dumps(skirmish("cobardes", 10, 20, hp=15, apart=12)), encoding="utf-8")

    def simulate(jobs: int) -> None:
        options = ("--runs", runs, "--seed", "bench", "--jobs", jobs, "--json")
        reports.add(_python(_ASALTO, "simulate", scenario, *options))

    def loop(jobs: int) -> None:
        with ProcessPoolExecutor(jobs) as pool:
            list(pool.map(_count_to, [workshop.fewer(2_000_000)] * 32))

    sides = [partial(seconds, work, jobs) for work in (simulate, loop) for jobs in (1, 2)]
    alone, paired, loop_alone, loop_paired = alternately(*sides, times=workshop.fewer(3))
    ours, bare = alone / paired, loop_alone / loop_paired
    turns = json.loads(next(iter(reports)))["turns"]
    pace = f"{turns / alone:,.0f} turns a second on one, {turns / paired:,.0f} on two"
    yield Row(
        "`simulate`: speed-up on two cores, against a bare loop's",
        f"{ours:.2f} against {bare:.2f}; {pace}",
        ours / bare,
        at_least=0.85,
        sound=len(reports) == 1,
    )


def _count_to(number: int) -> int:
    total = 0
    for each in range(number):
        total += each
    return total


def _python(program: str, *arguments: object) -> bytes:
    return subprocess.run(
        [sys.executable, "-c", program, *map(str, arguments)], capture_output=True, check=True
    ).stdout
