"""`asalto export`."""

import sys
from contextlib import closing
from pathlib import Path

import click

from ...events.store.files import open_log
from ...replays.exports.jsonl import jsonl
from ...replays.exports.selection import Selection
from ...replays.views import open_view
from .base import fight_argument, subcommand, view_option


@subcommand("export")
@fight_argument
@click.option("--format", "form", type=click.Choice(["jsonl"]), default="jsonl")
@click.option("--after", type=click.IntRange(0), default=0, metavar="SEQ")
@click.option("--in-force", is_flag=True)
@view_option
def command(fight: Path, form: str, after: int, in_force: bool, view: str, language: str) -> None:
    with closing(open_log(fight)) as log:
        sys.stdout.buffer.writelines(jsonl(Selection(open_view(log, view).log, after, in_force)))
