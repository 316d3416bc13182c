"""`asalto backup`."""

from pathlib import Path

import click

from ....events.store.copying import back_up
from ....events.store.places import Place, locate
from ...texts import TEXT
from ..base import FILE, show, subcommand
from ..fights import fight_argument


@subcommand("backup")
@fight_argument
@click.argument("out", type=FILE)
def command(fight: Place, out: Path, language: str) -> None:
    show(TEXT("export.backed-up", path=out, steps=back_up(fight, locate(out))).say(language))
