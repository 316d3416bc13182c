"""`asalto simulate`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import msgspec

from ....engine.content import parse_data, pool_of, read_text
from ....engine.language import RosterPool
from ....engine.rosters import load_pool
from ....engine.scenarios import Scenario
from ....events.store.places import Place
from ....replays.forecast.report import report_of
from ....replays.forecast.simulation import Simulation, cores, simulate
from ...screens.forecasts import report_text
from ...texts import TEXT, CallError
from ..base import FILE, complain, json_option, show, subcommand, write_json
from ..fights import fight_place, store_option

MOST_RUNS = 1_000_000
MOST_ROUNDS = 1_000


@subcommand("simulate")
@click.argument("scenario", type=FILE)
@click.option("--roster", "rosters", type=FILE, multiple=True, metavar="FILE")
@click.option("--add", "arrivals", multiple=True, metavar="TEXT")
@click.option("--runs", type=click.IntRange(1, MOST_RUNS), default=1_000, metavar="N")
@click.option("--seed", metavar="TEXT")
@click.option("--max-rounds", type=click.IntRange(1, MOST_ROUNDS), default=50, metavar="N")
@click.option("--jobs", type=click.IntRange(1), metavar="N")
@click.option("--save", type=(click.IntRange(1, MOST_RUNS), fight_place), metavar="RUN FIGHT")
@store_option
@json_option
def command(
    scenario: Path,
    rosters: tuple[Path, ...],
    arrivals: tuple[str, ...],
    runs: int,
    seed: str | None,
    max_rounds: int,
    jobs: int | None,
    save: tuple[int, Place] | None,
    as_json: bool,
    language: str,
) -> None:
    data = parse_data(scenario, read_text(scenario))
    simulation = Simulation(data, str(scenario), os.urandom(4).hex() if seed is None else seed, max_rounds)
    pool = _pool_for(simulation.scenario, rosters, language)
    for who in arrivals:
        simulation.add(who, pool)
    opening = simulation.open(1).state
    if len(opening.combatants.sides) < 2:
        raise CallError(TEXT("simulate.one-side", path=scenario))
    if save:  # first, so that a file that cannot be made is known at once
        number, fight = save
        if number > runs:
            raise CallError(TEXT("simulate.no-such-run", run=number, runs=runs))
        simulation.play(number)[1].save(fight, language)
        complain(TEXT("simulate.saved", run=number, path=fight.name).say(language))
    with _progress(runs, language) as advance:
        report = report_of(simulation, opening, simulate(simulation, runs, jobs or cores(), advance))
    if as_json:
        write_json(msgspec.json.encode(report))
    else:
        show(report_text(report, language))


def _pool_for(scenario: Scenario, rosters: tuple[Path, ...], language: str) -> RosterPool:
    """The notes say what was not read, and so will not be played."""
    pool = pool_of(scenario.rules)
    for path in rosters:
        own, notes = load_pool(path, scenario.rules, scenario.weapons)
        pool = pool.plus(own)
        complain("\n".join(note.say(language) for note in notes))
    return pool


@contextmanager
def _progress(runs: int, language: str) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # No thread to refresh it: a process that forks must have none.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task(TEXT("simulate.playing").say(language), total=runs)
        yield lambda done: bar.update(task, advance=done, refresh=True)
