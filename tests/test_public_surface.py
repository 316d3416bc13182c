"""`public_surface.txt` lists what programs may rely on. Nothing leaves it; nothing enters by accident."""

import inspect
import re
from importlib import import_module

import attrs
import msgspec

from asalto import engine, events, projections, replays
from asalto.engine import registry
from asalto.engine.content import forms
from asalto.engine.errors import TEXT
from asalto.engine.language.parser import OTHER_VERBS
from asalto.events.codec import EVENT_TYPES
from asalto.table.cli.app import COMMANDS
from support import GAMES, TESTS, protocol, started


def parameters(function):
    """Positional ones with their place, which is part of the promise."""
    own = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    return [p.name if p.kind is p.KEYWORD_ONLY else f"{place}:{p.name}" for place, p in enumerate(own, 1)]


def python_names():
    for package in (engine, events, projections, replays):
        yield package.__name__, package.__all__
        for name in package.__all__:
            thing, path = getattr(package, name), f"{package.__name__}.{name}"
            if inspect.isfunction(thing):
                yield f"{path}()", parameters(thing)
                continue
            if not issubclass(thing, msgspec.Struct | Exception | engine.Encounter | engine.Outcome):
                yield f"{path}()", parameters(thing)
            own = {key: getattr(thing, key) for key in vars(thing) if not key.startswith("_")}
            yield path, list(thing.__struct_fields__) if issubclass(thing, msgspec.Struct) else []
            yield path, list(own)
            for key, member in own.items():
                if inspect.isfunction(member) or inspect.ismethod(member):
                    yield f"{path}.{key}()", parameters(member)


def commands():
    yield "asalto", list(COMMANDS)
    for name, module in COMMANDS.items():
        command = import_module(f"asalto.table.cli.commands.{module}").command
        yield f"asalto {name}", [option for parameter in command.params for option in parameter.opts]


def protocol_fields():
    yield "event types", list(EVENT_TYPES)
    for game in GAMES:
        fight = started(game)
        reply = protocol(fight)("state")
        yield "reply", list(reply)
        yield "state", list(reply["state"])
        yield f"state of a combatant in {game}", list(next(iter(reply["state"]["combatants"].values())))
    yield "asalto.engine.Outcome", [key for key in vars(fight.do("next")) if not key.startswith("_")]
    yield "refusal codes", list(TEXT.sections["refused"])


def routes():
    """Those under `/_/` are the page's own."""
    source = (TESTS.parent / "table" / "web" / "site.py").read_text(encoding="utf-8")
    yield (
        "routes",
        [f"{method}:{path}" for method, path in re.findall(r'_route\("(\w+)", "(/(?!_/)[^"]*)"', source)],
    )


def language():
    yield "verbs", list(OTHER_VERBS)
    for form in (forms.ScenarioForm, forms.OptionsForm, forms.MapForm, forms.SheetForm, forms.WeaponForm):
        yield f"scenario {re.sub('Form$', '', form.__name__).lower()}", list(attrs.fields_dict(form))
    for rules in map(registry.load, GAMES):
        yield f"{rules.id} verbs", list(rules.verbs)
        yield (
            f"{rules.id} conditions",
            [name for name, condition in rules.conditions.items() if condition.listed],
        )
        yield (
            f"{rules.id} refusal codes",
            [code for code in rules.text.sections["refused"] if f"refused.{code}" not in TEXT],
        )
        for part in ("sheet", "weapon", "option"):
            yield f"{rules.id} {part} fields", list(attrs.fields_dict(getattr(rules, f"{part}_fields")))


def actual():
    rows = [*python_names(), *commands(), *protocol_fields(), *language(), *routes()]
    return {(owner, name) for owner, names in rows for name in names}


def listed():
    text = (TESTS / "public_surface.txt").read_text(encoding="utf-8").replace("\n    ", " ")
    rows = (row.split(" = ") for row in text.splitlines() if row and not row.startswith("#"))
    return {(owner, name) for owner, names in rows for name in names.split()}


def test_nothing_public_has_gone():
    assert listed() - actual() == set()


def test_everything_public_is_listed():
    assert actual() - listed() == set()
