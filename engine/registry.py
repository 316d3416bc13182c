"""The installed games. Any package adds one through the entry point group `asalto.games`."""

from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from ..events import Action, Unit
from .errors import InputError, cause_of, input_error
from .rules.play import Play
from .rules.ruleset import Ruleset
from .rules.verbs import Verb
from .soundness import require_sound
from .verbs import COMMON_CONTENTS

GROUP = "asalto.games"


def names() -> list[str]:
    """Of all that are installed, without loading any."""
    return sorted(_entry_points())


@cache
def load(name: str) -> Ruleset:
    """Raises InputError if the game is not installed, or is broken. Only that game's code is run."""
    if (entry := _entry_points().get(name)) is None:
        raise input_error("unknown-rules", name=name, known=names())
    try:
        game = entry.load()
        if not (isinstance(game, type) and issubclass(game, Ruleset)):
            raise TypeError(f"{entry.value} is not a Ruleset class")
        rules = game(COMMON_CONTENTS)
        require_sound(rules, name)
    except (Exception, SystemExit) as error:
        raise input_error(
            "broken-game", name=name, package=package_of(name), cause=cause_of(error)
        ) from error
    return rules


def working() -> list[Ruleset]:
    """For what concerns every game, and must not stop at a broken one."""
    games = []
    for name in names():
        with suppress(InputError):
            games.append(load(name))
    return games


def package_of(name: str) -> str:
    """The distribution that brings an installed game, with its version."""
    return _package(_entry_points()[name])


def passed_over() -> list[tuple[str, str]]:
    """Each game that is never loaded because another package has its name: the name, and its package."""
    claims = {(entry.name, _package(entry)) for entry in entry_points(group=GROUP)}
    return sorted(claims - {(name, package_of(name)) for name in names()})


def _package(entry: EntryPoint) -> str:
    return f"{entry.dist.name} {entry.dist.version}" if entry.dist else "?"


@cache
def load_for_reading(name: str, unit: Unit) -> Ruleset:
    """The game; or, if it cannot be had, a stand-in with which its fights can be shown but not played."""
    try:
        return load(name)
    except InputError:
        stand_in: type[Ruleset] = type("StandIn", (_Absent,), {"id": name, "unit": unit})
        return stand_in(COMMON_CONTENTS)


class _Absent(Ruleset):
    contents = ()

    def take_action(self, play: Play, verb: Verb, action: Action) -> None:
        raise input_error("unknown-rules", name=self.id, known=names())


@cache
def _entry_points() -> dict[str, EntryPoint]:
    """No other package can take the name of one of asalto's own games, and with it their fights."""
    found: dict[str, EntryPoint] = {}
    for entry in entry_points(group=GROUP):
        if entry.name not in found or (entry.dist and entry.dist.name == "asalto"):
            found[entry.name] = entry
    return found
