"""The games that a new fight can have, and the set-up of each one's demo as an example to start from."""

from pathlib import Path
from typing import NamedTuple

from ...engine import registry
from ...engine.rules import Ruleset
from ...engine.scenarios import Scenario, load_scenario
from ..texts import TEXT, CallError


class Game(NamedTuple):
    id: str
    title: str
    has_example: bool


def games(language: str) -> list[Game]:
    return [
        Game(
            rules.id,
            rules.text("game.title").say(language) if "game.title" in rules.text else rules.id,
            _example_file(rules).exists(),
        )
        for rules in registry.working()
    ]


def example_of(game: str) -> Scenario:
    """Raises InputError or CallError."""
    if not (file := _example_file(registry.load(game))).exists():
        raise CallError(TEXT("demo.none", game=game))
    return load_scenario(file)


def _example_file(rules: Ruleset) -> Path:
    return rules.folder / "demo.toml"
