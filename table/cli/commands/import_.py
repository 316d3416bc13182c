"""`asalto import`."""

from pathlib import Path

import click

from ....replays.importing import import_stream
from ...texts import TEXT
from ..base import FILE, fight_argument, show, subcommand


@subcommand("import")
@click.argument("stream", type=FILE)
@fight_argument
def command(stream: Path, fight: Path, language: str) -> None:
    show(TEXT("history.imported", path=fight, count=import_stream(stream, fight)).say(language))
