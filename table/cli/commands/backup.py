"""`asalto backup`."""

from contextlib import closing
from pathlib import Path

import click

from ....events.store.files import back_up, open_log
from ...texts import TEXT
from ..base import FILE, fight_argument, show, subcommand


@subcommand("backup")
@fight_argument
@click.argument("out", type=FILE)
def command(fight: Path, out: Path, language: str) -> None:
    with closing(open_log(fight)) as log:
        back_up(log, out)
    with closing(open_log(out)) as copy:
        show(TEXT("export.backed-up", path=out, steps=copy.length()).say(language))
