"""Runs every trial under a cap on memory and on processor time, and prints a table and the faults."""

import resource
import signal
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic, process_time

import click

from asalto.events import AsaltoError

from .inputs import Inputs
from .shapes import hostile
from .trials import Trial, require_clear

MEMORY, SECONDS = 2_000_000_000, 2


class TooSlow(BaseException):
    """Not an Exception, which the engine would lay to the game."""


@click.command()
@click.argument("parsers", nargs=-1)
@click.option("--seed", default="0", help="The same seed gives the same inputs, in the same order.")
@click.option("--seconds", default=10.0, help="For each parser. The hostile shapes are all run.")
@click.option("--samples", multiple=True, type=click.Path(exists=True, path_type=Path), help="More files.")
@click.option("--keep", type=click.Path(exists=True, path_type=Path), help="A folder for inputs that fail.")
def main(parsers: tuple[str, ...], seed: str, seconds: float, samples: list[Path], keep: Path | None) -> None:
    """Fuzzes the parsers whose names start so, or all of them."""
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.signal(signal.SIGPROF, _interrupt)
    faults: dict[str, str | bytes] = {}
    print("| Parser | Inputs | Faults | Slowest | Which begins |\n|---|--:|--:|--:|---|")
    with TemporaryDirectory() as scratch:
        inputs = Inputs(random := Random(), Path(scratch), samples)
        runs = {name: _for(seconds, trials) for name, trials in inputs.by_parser().items()}
        for name, trials in (runs | {"hostile": hostile(Path(scratch))}).items():
            if name.startswith(parsers or ""):
                random.seed(f"{seed} {name}")
                faults |= _report(name, trials)
    for number, (fault, given) in enumerate(faults.items(), 1):
        print(f"\n{number}. {fault}\n   {given[:300]!r}")
        if keep:
            (keep / str(number)).write_bytes(given if isinstance(given, bytes) else given.encode())
    sys.exit(bool(faults))


def _for(seconds: float, trials: Iterator[Trial]) -> Iterator[Trial]:
    end = monotonic() + seconds
    while monotonic() < end:
        yield next(trials)


def _report(name: str, trials: Iterator[Trial]) -> dict[str, str | bytes]:
    """Gives one input for each kind of fault."""
    runs = [(*_run(trial), trial.given) for trial in trials]
    failed = [(fault, given) for _, fault, given in runs if fault]
    took, _, given = max(runs, key=lambda run: run[0])
    print(f"| {name} | {len(runs):,} | {len(failed)} | {took:.2f} s | {given[:50]!r} |", flush=True)
    return dict(failed)


def _run(trial: Trial) -> tuple[float, str | None]:
    start, fault = process_time(), None
    try:
        signal.setitimer(signal.ITIMER_PROF, SECONDS)
        try:
            trial.run()
        except AsaltoError as error:
            require_clear(error)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except (Exception, TooSlow) as error:
        fault = _described(error)
    return process_time() - start, fault


def _described(error: BaseException) -> str:
    while error.__cause__:
        error = error.__cause__
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename != __file__]
    places = " < ".join(f"{Path(each.filename).name}:{each.lineno}" for each in frames[:-7:-1])
    return f"{type(error).__name__}: {str(error)[:100]} at {places}"


def _interrupt(*_: object) -> None:
    raise TooSlow


if __name__ == "__main__":
    main()
