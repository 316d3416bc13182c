"""`asalto list`."""

from collections.abc import Iterator, Sequence

import click
import msgspec
from rich.cells import cell_len, set_cell_size

from ....events.store.places import own_folder, store_at
from ....events.store.store import Summary
from ...texts import TEXT
from ..base import json_option, show, subcommand, write_json
from ..fights import given_store, store_option


@subcommand("list")
@click.argument("folder", required=False)
@store_option
@json_option
def command(folder: str | None, as_json: bool, language: str) -> None:
    address = folder or given_store()
    store = store_at(address or own_folder())
    fights = store.list()
    if as_json:
        write_json(msgspec.json.encode([fight._asdict() for fight in fights]))
    elif fights:
        show("\n".join(_listing(fights, language)))
        if not address:
            show(TEXT("list.own", path=store).say(language))
    else:
        show(TEXT("list.none", path=store).say(language))


def _listing(fights: Sequence[Summary], language: str) -> Iterator[str]:
    unreadable = TEXT("list.unreadable").say(language)
    rows = [[TEXT(f"list.{column}").say(language) for column in Summary._fields]]
    rows += [
        [name, game or unreadable, str(steps or ""), f"{written.astimezone():%Y-%m-%d %H:%M}"]
        for name, game, steps, written in fights
    ]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(set_cell_size, row, widths)).rstrip()
