"""`asalto import`."""

from pathlib import Path

import click

from ....events.store.places import Place
from ....replays.importing import import_file
from ...texts import TEXT
from ..base import FILE, show, subcommand
from ..fights import fight_argument


@subcommand("import")
@click.argument("stream", type=FILE)
@fight_argument
def command(stream: Path, fight: Place, language: str) -> None:
    show(TEXT("history.imported", path=fight, count=import_file(stream, fight)).say(language))
