"""`asalto games`."""

import msgspec
from msgspec import Struct

from ....engine import InputError, registry
from ...texts import TEXT
from ..base import json_option, show, subcommand, write_json


class Listed(Struct):
    """`error` says why a game cannot be played; its title and revision are then null."""

    id: str
    package: str
    title: str | None = None
    revision: int | None = None
    error: str | None = None


@subcommand("games")
@json_option
def command(as_json: bool, language: str) -> None:
    games = [_listed(name, language) for name in registry.names()]
    games += [
        Listed(name, package, error=TEXT("cli.name-taken", package=package).say(language))
        for name, package in registry.passed_over()
    ]
    if as_json:
        write_json(msgspec.json.encode(games))
        return
    width = max(len(game.id) for game in games)
    for game in games:
        show(f"{game.id:{width}}  {game.error or f'{game.title} ({game.package})'}")


def _listed(name: str, language: str) -> Listed:
    try:
        rules = registry.load(name)
    except InputError as error:
        return Listed(name, registry.package_of(name), error=error.say(language))
    title = rules.text("game.title").say(language) if "game.title" in rules.text else name
    return Listed(name, registry.package_of(name), title, rules.revision)
