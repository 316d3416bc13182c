"""`asalto serve`."""

from contextlib import closing, suppress
from pathlib import Path

import click

from ....engine.referee import Referee
from ....engine.rosters import load_pool
from ....events.store.places import Place
from ...addresses import is_loopback
from ...texts import TEXT
from ...web.server import address_of, listen, open_server
from ..base import FILE, complain, flush, show, subcommand
from ..fights import fight_argument


@subcommand("serve")
@fight_argument
@click.option("--port", type=click.IntRange(0, 65535), default=8420, metavar="N")
@click.option("--host", default="127.0.0.1", metavar="H")
@click.option("--roster", "rosters", type=FILE, metavar="FILE", multiple=True)
def command(fight: Place, port: int, host: str, rosters: tuple[Path, ...], language: str) -> None:
    with closing(Referee.open(fight)) as referee:
        for roster in rosters:
            pool, notes = load_pool(roster, referee.rules, referee.timeline.state.gear.weapons)
            referee.add_roster(pool)
            for note in notes:
                complain(note.say(language))
        with open_server(referee, host, language) as server, listen(host, port) as listener:
            address = address_of(host, listener.getsockname()[1])
            with suppress(KeyboardInterrupt):  # the ordinary way to stop
                show(TEXT("serve.addresses", players=address, key=server.key).say(language))
                show(TEXT("serve.here-only" if is_loopback(host) else "serve.on-the-network").say(language))
                flush()
                server.run([listener])
