"""What the tests share. None of it is a test."""

import copy
import io
import json
import subprocess
import sys
import tomllib
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from asalto.engine import Encounter
from asalto.engine.encounter import referee_of
from asalto.table import cli
from asalto.table.service.dispatch import Dispatcher

TESTS = Path(__file__).parent.parent
RELEASED = ("cobardes", "encuentros")  # those of format 1
GAMES = (*RELEASED, "generic", "5e")
OPENINGS = {
    "cobardes": "start dice 20 15 10 5",
    "encuentros": "start dice 15 5",
    "generic": "start dice 20 15 10 5",
    "5e": "start dice 20 15 10 5",
}
ASALTO = [sys.executable, "-c", "from asalto.table.cli import main; main()"]


@cache
def _cast(game):
    return tomllib.loads((TESTS / "cases" / "casts" / f"{game}.toml").read_text(encoding="utf-8"))


def cast(game, **changes):
    """The four-combatant scenario of the rule cases, as a dict that may be changed."""
    return copy.deepcopy(_cast(game)) | changes


def started(game="cobardes", *lines, path=None, **changes):
    """That scenario, begun in its listed order (Paco, Jones, Lupe, Smith; or heroes first), and played on."""
    fight = Encounter.create(cast(game, **changes), path, seed="test")
    for line in (OPENINGS[game], *lines):
        fight.do(line)
    return fight


def protocol(fight, language="en", view="full"):
    """A function that sends a line, or a request as a dict, as `play --json` would, and gives the reply."""
    dispatcher = Dispatcher(referee_of(fight), view)

    def send(line):
        text = line if isinstance(line, str) else json.dumps(line)
        return json.loads(dispatcher.handle_json(text, language).to_json(language))

    return send


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def asalto(*arguments, stdin=b""):
    """Runs the command line in this process, in English unless `--lang` says otherwise."""
    given = stdin.encode() if isinstance(stdin, str) else stdin
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="") for _ in range(2))
    with (
        patch.object(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(given)))),
        patch.dict("os.environ", LANGUAGE="", LC_ALL="C"),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        status = cli.run([str(argument) for argument in arguments])
    out.flush(), err.flush()
    return Ran(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def spawn(*arguments, **options):
    """Starts the command line as a process of its own."""
    return subprocess.Popen([*ASALTO, *map(str, arguments)], **options)
