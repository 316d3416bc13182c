"""Runs the measurements, and prints them as the table of docs/performance.md."""

import os
import platform
import sqlite3
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from . import (
    crowds,
    database,
    forecasts,
    growth,
    hosting,
    lines,
    maps,
    players,
    processes,
    rebuilding,
    release,
)
from .fights import Workshop

MEASUREMENTS = {
    "rebuild": rebuilding.measure,
    "length": growth.everyday_work,
    "players": players.measure,
    "redo": growth.redoing,
    "corrections": growth.early_corrections,
    "durable": lines.durable_line,
    "postgres": database.durable_line,
    "host": hosting.many_fights,
    "relay": hosting.other_host,
    "listeners": hosting.many_listeners,
    "capacity": hosting.work_of_the_database,
    "crowd": lines.attack_in_a_crowd,
    "thousand": crowds.growth,
    "lock": crowds.longest_lines,
    "odds": forecasts.odds,
    "fifth": forecasts.fifth_edition,
    "release": release.against_release,
    "walls": maps.walls,
    "refused": maps.refused_move,
    "export": growth.export_memory,
    "linear": growth.whole_log_work,
    "nobody": growth.correction_with_nobody_left,
    "start": processes.cold_start,
    "simulate": processes.trial,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(MEASUREMENTS)))
@click.option("--quick", is_flag=True, help="A tenth of the sizes: a check that it runs, not a measurement.")
@click.option("--folder", type=click.Path(exists=True, file_okay=False), help="A folder on the disk to test.")
def main(names: tuple[str, ...], quick: bool, folder: str | None) -> None:
    """Measures these targets, or all of them."""
    print("| Work | Figures | Ratio | Target | Met |\n|---|---|--:|---|---|")
    with TemporaryDirectory(dir=folder) as scratch:
        workshop = Workshop(Path(scratch), shrink=10 if quick else 1)
        for name in names or MEASUREMENTS:
            for row in MEASUREMENTS[name](workshop):
                print(row.markdown(), flush=True)
    machine = f"{_processor()}, {os.cpu_count()} cores, {platform.system()}"
    libraries = ", ".join(f"{name} {version(name)}" for name in ("msgspec", "eventsourcing"))
    print(f"\n{machine}; Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {libraries}.")


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    rows = info.read_text(encoding="utf-8").splitlines() if info.exists() else []
    names = (row.partition(":")[2].strip() for row in rows if row.startswith("model name"))
    return next(names, platform.processor() or platform.machine())


if __name__ == "__main__":
    main()
