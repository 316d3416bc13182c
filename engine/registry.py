"""The games. Each is a folder here whose package has a `RULES`."""

from importlib import import_module
from pkgutil import iter_modules

from .errors import input_error
from .rules.ruleset import Ruleset

_loaded: dict[str, Ruleset] = {}


def names() -> list[str]:
    return sorted(
        {module.name for module in iter_modules(import_module("asalto.games").__path__) if module.ispkg}
        | _loaded.keys()
    )


def load(name: str) -> Ruleset:
    if name not in _loaded:
        if name not in names():
            raise input_error("unknown-rules", name=name, known=names())
        register(import_module(f"asalto.games.{name}").RULES)
    return _loaded[name]


def register(rules: Ruleset) -> None:
    _loaded[rules.id] = rules
