"""Today's code against release 1.0, which is built from git into an environment of its own."""

import json
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from .fights import TIRELESS, Workshop, skirmish
from .timing import Row, against, alternately

RELEASE = "f2e8671"
RELEASED_GAMES = ("cobardes", "encuentros")
_HERE = Path(__file__).resolve().parent


def against_release(workshop: Workshop) -> Iterator[Row]:
    try:
        pythons = sys.executable, _install(workshop.new_path(""))
    except (OSError, subprocess.CalledProcessError) as error:
        cause = getattr(error, "stderr", None) or error
        click.echo(f"Nothing is compared with release 1.0, which could not be built: {cause}", err=True)
        return

    def both(work: str, scenario: dict[str, object], count: int) -> list[float]:
        sides = [partial(_time, python, work, scenario, workshop.fewer(count)) for python in pythons]
        return alternately(*sides, times=workshop.fewer(5))

    for game in RELEASED_GAMES:
        now, then = both("attack", skirmish(game, 10, 20, TIRELESS), 640)
        yield Row(
            f"One attack in memory in `{game}`, against release 1.0",
            against(now, then),
            now / then,
            at_most=1,
        )
        for ground, side in (("on a map", 20), ("with no map", None)):
            now, then = both("fight", skirmish(game, 10, side, hp=15, apart=12), 20)
            title = f"`simulate` in `{game}`, five a side {ground}: fights a second, against release 1.0"
            yield Row(title, f"{1 / now:.0f} against {1 / then:.0f}", then / now, at_least=3)


def _install(folder: Path) -> Path:
    """Returns the environment's interpreter."""
    _run("uv", "venv", "--python", sys.executable, folder)
    _run("uv", "pip", "install", "--python", folder, f"git+{_HERE.parent.as_uri()}@{RELEASE}")
    return folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"


def _time(python: object, work: str, scenario: dict[str, object], count: int) -> float:
    return float(_run(python, "-P", _HERE / "either_release.py", work, json.dumps(scenario), count))


def _run(*command: object) -> str:
    return subprocess.run(list(map(str, command)), capture_output=True, check=True, text=True).stdout
