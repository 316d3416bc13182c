"""`asalto serve`."""

import os
import sys
import webbrowser
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from threading import Thread

import click

from ....engine.referee import Referee
from ....engine.rosters import load_pool
from ....events.store.names import is_name
from ....events.store.places import Place, locate, own_folder, store_at
from ....events.store.store import Store
from ... import diagnostics
from ...addresses import is_loopback
from ...texts import TEXT, CallError
from ...web.guard import Guard, WebAddress
from ...web.host import Host
from ...web.limits import Limits
from ...web.server import Server, address_of, allow_many_connections, listen, share_one_heap
from ...web.starting import host_of_fight, host_of_store, renew_key, renew_keys
from ..base import FILE, complain, flush, show, subcommand
from ..fights import given_store, store_option


@subcommand("serve")
@click.argument("fight", required=False, metavar="[FIGHT|FOLDER]")
@store_option
@click.option("--port", type=click.IntRange(0, 65535), default=8420, metavar="N")
@click.option("--host", default="127.0.0.1", metavar="H")
@click.option("--roster", "rosters", type=FILE, metavar="FILE", multiple=True)
@click.option("--public-url", metavar="URL")
@click.option("--allow-origin", "origins", metavar="URL", multiple=True)
@click.option("--new-key", is_flag=True)
@click.option("--no-browser", is_flag=True)
def command(
    fight: str | None,
    port: int,
    host: str,
    rosters: tuple[Path, ...],
    public_url: str | None,
    origins: tuple[str, ...],
    new_key: bool,
    no_browser: bool,
    language: str,
) -> None:
    public = None if public_url is None else _web_address("--public-url", public_url)
    guard = Guard(host, public, frozenset(_web_address("--allow-origin", each).origin for each in origins))
    served = _what_to_serve(fight)
    if rosters and not isinstance(served, Place):
        raise CallError(TEXT("serve.roster-for-one"))
    allow_many_connections()
    share_one_heap()
    with listen(host, port) as listener:  # first, so that no key changes unless it is then shown
        if isinstance(served, Place):
            diagnostics.bind(fight=served.name)
            if new_key:
                renew_key(served)
            hosting, key = host_of_fight(
                served, guard, language, Limits(), partial(_equip, rosters, language)
            )
        else:
            if new_key:
                renew_keys(served, lambda error: complain(error.say(language)))
            hosting, key = host_of_store(served, guard, language, Limits())
        with closing(hosting.fights), suppress(KeyboardInterrupt):  # the ordinary way to stop
            server = Server(hosting)
            address = address_of(host, listener.getsockname()[1])
            _announce(hosting, key, address)
            if not (hosting.only or no_browser):
                _open_browser(f"{public or address}?key={key}")
            server.run([listener])


def _web_address(option: str, text: str) -> WebAddress:
    try:
        return WebAddress.parse(text)
    except ValueError:
        raise CallError(TEXT("serve.bad-url", option=option)) from None  # not quoted: it may hold a password


def _what_to_serve(argument: str | None) -> Place | Store:
    store = given_store()
    if argument is None:
        return store_at(store or own_folder())
    is_folder = os.path.isdir(argument) and not (store and is_name(argument))  # noqa: PTH112
    return store_at(argument) if is_folder else locate(argument, store)


def _equip(rosters: tuple[Path, ...], language: str, referee: Referee) -> None:
    for roster in rosters:
        pool, notes = load_pool(roster, referee.rules, referee.timeline.state.gear.weapons)
        referee.add_roster(pool)
        for note in notes:
            complain(note.say(language))


def _announce(host: Host, key: str, own_address: str) -> None:
    public = host.guard.public
    reach = "behind-a-proxy" if public else "here-only" if is_loopback(host.guard.host) else "on-the-network"
    addresses = "lobby" if not host.only else "master" if public else "addresses"
    show(TEXT(f"serve.{addresses}", address=str(public or own_address), key=key).say(host.language))
    if not host.only:
        show(TEXT("serve.welcome").say(host.language))
    show(TEXT(f"serve.{reach}", address=own_address).say(host.language))
    flush()


def _open_browser(address: str) -> None:
    """Only for someone at a terminal with a desktop. Without one, a text browser would take the terminal."""
    has_desktop = sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if has_desktop and sys.stdout and sys.stdout.isatty():
        Thread(target=webbrowser.open, args=(address,), daemon=True).start()  # it may wait for the browser
