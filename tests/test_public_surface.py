"""`public_surface.txt` lists what programs may rely on. Nothing leaves it; nothing enters by accident."""

import ast
import inspect
import re
import textwrap
from collections import defaultdict
from functools import cache, cached_property
from importlib import import_module
from itertools import product
from types import NoneType, UnionType
from typing import Annotated, ForwardRef, Literal, TypeVar, Union, get_args, get_origin

import attrs
import msgspec
import pytest

from asalto import engine, events, projections, replays
from asalto.engine import registry
from asalto.engine import rules as kit
from asalto.engine.content import forms
from asalto.engine.errors import TEXT
from asalto.engine.language.parser import OTHER_VERBS
from asalto.events.codec import EVENT_TYPES
from asalto.events.vocabulary.base import Value
from asalto.table import testing
from asalto.table.cli.app import COMMANDS
from asalto.table.web.access import Access
from asalto.table.web.routes import FIGHT, ROUTES
from support import GAMES, TESTS, protocol, started

MADE_BY_GAMES = ("BeforeHit", "Check", "Choice", "DiceBonus", "Revision", "Slot")
PACKAGES = (engine, events, projections, replays, testing)


def parameters(function):
    """Positional ones with their place, which is part of the promise."""
    own = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    return [p.name if p.kind is p.KEYWORD_ONLY else f"{place}:{p.name}" for place, p in enumerate(own, 1)]


def python_names():
    for package in PACKAGES:
        yield package.__name__, package.__all__
        for name in package.__all__:
            thing, path = getattr(package, name), f"{package.__name__}.{name}"
            if inspect.isfunction(thing):
                yield f"{path}()", parameters(thing)
                continue
            if not issubclass(
                thing, msgspec.Struct | Exception | engine.Encounter | engine.Outcome | testing.Case
            ):
                yield f"{path}()", parameters(thing)
            own = {key: getattr(thing, key) for key in vars(thing) if not key.startswith("_")}
            yield path, list(thing.__struct_fields__) if issubclass(thing, msgspec.Struct) else []
            yield path, list(own)
            for key, member in own.items():
                if inspect.isfunction(member) or inspect.ismethod(member):
                    yield f"{path}.{key}()", parameters(member)


def written(hint):
    """A type without spaces. It is not its `repr`, which differs between versions of Python."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        if all(member in arguments for member in get_args(Value)):  # this alias goes by its name
            arguments = ["Value", *(member for member in arguments if member not in get_args(Value))]
        return "|".join(map(written, arguments))
    if origin is Literal:
        return "|".join(repr(member).replace(" ", r"\x20") for member in arguments)
    if origin is Annotated:
        return written(arguments[0])
    if arguments or isinstance(hint, list):  # a list is a Callable's parameters
        return f"{origin.__name__ if origin else ''}[{','.join(map(written, arguments or hint))}]"
    if isinstance(hint, TypeVar):
        return f"~{hint.__name__}"
    if isinstance(hint, str | ForwardRef):
        return getattr(hint, "__forward_arg__", hint).replace(" ", "")
    return {None: "None", NoneType: "None", ...: "..."}.get(hint) or hint.__name__


def annotations(thing):
    return inspect.get_annotations(thing, locals=vars(kit), eval_str=True)


def typed(hints):
    return [f"{name}:{written(hint)}" for name, hint in hints.items() if not name.startswith("_")]


def python_types():
    public = {f"{each.__name__}.{name}": getattr(each, name) for each in PACKAGES for name in each.__all__}
    named = dict(python_names())
    for path, thing in public.items():
        if inspect.isfunction(thing):
            yield f"types of {path}()", typed(annotations(thing))
            continue
        if f"{path}()" in named:
            yield f"types of {path}()", typed(annotations(thing.__init__))
        # What comes from a public base, as `seq` does from Event, is listed there.
        for owner in (base for base in thing.__mro__ if base is thing or base not in public.values()):
            yield f"types of {path}", typed(annotations(owner))
            for key in (key for key in vars(owner) if not key.startswith("_")):
                member = getattr(owner, key)
                if isinstance(member, property | cached_property):
                    getter = member.fget if isinstance(member, property) else member.func
                    yield f"types of {path}", typed({key: annotations(getter)["return"]})
                elif inspect.isfunction(member) or inspect.ismethod(member):
                    yield f"types of {path}.{key}()", typed(annotations(member))


def promised_by_kit():
    """The first of its two lists."""
    [first] = (node for node in ast.parse(inspect.getsource(kit)).body if isinstance(node, ast.Assign))
    return ast.literal_eval(first.value)


def signature(path, function):
    yield f"{path}()", parameters(function)
    yield f"types of {path}()", typed(annotations(function))


def kit_members(path, thing, wanted):
    owners = reversed(thing.__mro__) if inspect.isclass(thing) else ()
    hints = {key: hint for owner in owners for key, hint in annotations(owner).items()}
    yield path, [key for key in wanted if key in hints or hasattr(thing, key)]
    for key in wanted:
        member = getattr(thing, key, None)
        if key in hints:
            yield f"types of {path}", typed({key: hints[key]})
        elif isinstance(member, property):
            yield f"types of {path}", typed({key: annotations(member.fget)["return"]})
        elif inspect.isroutine(member):
            yield from signature(f"{path}.{key}", member)


def kit_names():
    """The file says which members are promised, and the code what they are like."""
    yield kit.__name__, promised_by_kit()
    for name in promised_by_kit():
        thing, path = getattr(kit, name), f"{kit.__name__}.{name}"
        wanted = [key for owner, keys in listed() if owner == path for key in keys]
        yield from signature(path, thing) if inspect.isfunction(thing) else kit_members(path, thing, wanted)
        if name in MADE_BY_GAMES:
            yield f"{path}()", [each for each in parameters(thing) if each.partition(":")[2] in wanted]


def alternatives(node):
    """A type once for each member of each union in it: `list[int|str]` is `list[int]` and `list[str]`."""
    match node:
        case ast.BinOp(left=left, right=right):
            return alternatives(left) + alternatives(right)
        case ast.Subscript(value=generic, slice=inner):
            return [f"{generic.id}[{each}]" for each in alternatives(inner)]
        case ast.Tuple(elts=items) | ast.List(elts=items):
            form = "[{}]" if isinstance(node, ast.List) else "{}"
            return [form.format(",".join(each)) for each in product(*map(alternatives, items))]
    return [ast.unparse(node).replace(" ", r"\x20")]


def atoms(owner, names):
    """The promises in a row, each of which may be added and none taken away."""
    if not owner.startswith("types of "):
        return [(owner, name) for name in names]
    return [
        (owner, f"{name}:{each}")
        for name, _, hint in (word.partition(":") for word in names)
        for each in alternatives(ast.parse(hint, mode="eval").body)
    ]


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
    for method, path, access, *_ in ROUTES:
        if "/_/" not in path and access is Access.HOST:
            yield "routes of a host", [f"{method}:{path}"]
        elif "/_/" not in path and path != FIGHT:
            yield "routes", [f"{method}:{path.removeprefix(FIGHT)}"]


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
    yield "encuentros sheet fields", attrs.fields_dict(forms.SheetForm).keys() & {"resistant"}  # every game's
    readying = {"cannot-react", "not-a-reaction", "nothing-readied", "react-at-what", "react-at-nothing"}
    yield "encuentros refusal codes", TEXT.sections["refused"].keys() & {*readying, "held-by-ruling"}  # moved


def actual():
    python = [*python_names(), *python_types(), *kit_names()]
    return [*python, *commands(), *protocol_fields(), *language(), *routes()]


@cache
def listed():
    text = (TESTS / "public_surface.txt").read_text(encoding="utf-8").replace("\n    ", " ")
    rows = (row.split(" = ") for row in text.splitlines() if row and not row.startswith("#"))
    return [(owner, names.split()) for owner, names in rows]


def rows_beyond(rows, others):
    """What `rows` promise and `others` do not, written as in the file."""
    known = {atom for owner, names in others for atom in atoms(owner, names)}
    beyond = defaultdict(dict)
    for owner, names in rows:
        for name in names:
            if new := [each for _, each in atoms(owner, [name]) if (owner, each) not in known]:
                is_whole = len(new) == len(atoms(owner, [name]))
                beyond[owner] |= dict.fromkeys([name] if is_whole else new)
    wrapper = textwrap.TextWrapper(
        110, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(wrapper.fill(f"{owner} = {' '.join(names)}") for owner, names in beyond.items())


def test_nothing_public_has_gone():
    if gone := rows_beyond(listed(), actual()):
        pytest.fail(f"Promised, but gone or changed:\n{gone}", pytrace=False)


def test_everything_public_is_listed():
    if missing := rows_beyond(actual(), listed()):
        pytest.fail(f"If these are meant to be public, add to public_surface.txt:\n{missing}", pytrace=False)


def test_the_reference_names_all_that_the_kit_promises():
    promised = {
        name
        for owner, names in listed()
        if re.fullmatch(r"asalto.engine.rules[.\w]*", owner)
        for name in names
    }
    code = re.findall(r"`([^`\n]+)`", (TESTS.parent / "docs" / "kit.md").read_text(encoding="utf-8"))
    assert promised - set(re.findall(r"\w+", " ".join(code))) == set()


def test_the_plug_in_uses_only_what_is_promised():
    promised = {(owner.rpartition(".")[2], name) for owner, names in listed() for name in names}
    promised |= {
        (each, name) for owner, name in promised if owner in ("Scene", "Play") for each in ("scene", "play")
    }
    owners = {"scene", "play", *(name for name in kit.__all__ if inspect.ismodule(getattr(kit, name)))}
    used = set()
    for path in (TESTS / "plugin" / "embers").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.ImportFrom(module=kit.__name__):
                    used |= {("rules", alias.name) for alias in node.names}
                case ast.Attribute(value=ast.Name(id=owner)) if owner in owners:
                    used.add((owner, node.attr))
    assert used - promised == set()


@pytest.mark.parametrize(
    ("narrow", "wide", "added"),
    [
        (int, int | None, "None"),
        (Literal["a"], Literal["b c", "a"], r"'b\x20c'"),
        (dict[str, tuple[int, ...]], dict[str, tuple[str | int, ...]], "dict[str,tuple[str,...]]"),
        (list[Value], list[Value | bytes], "list[bytes]"),
    ],
)
def test_a_wider_type_only_adds_and_a_narrower_one_takes_away(narrow, wide, added):
    narrow, wide = ([("types of T", typed({"x": hint}))] for hint in (narrow, wide))
    assert rows_beyond(narrow, wide) == ""
    assert rows_beyond(wide, narrow) == f"types of T = x:{added}"
