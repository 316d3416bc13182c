"""Spanish is as complete as English, and the catalogues hold what the code says, no more and no less."""

import ast
import re
import tomllib
from collections import Counter, defaultdict
from functools import cache
from string import Formatter

import pytest
from attrs import fields

from asalto.engine import registry
from asalto.engine.content import forms
from asalto.engine.content.weapons import catalogue_of
from asalto.engine.language.grammar import keywords_in
from asalto.engine.language.parser import OTHER_VERBS
from asalto.engine.language.speech.vocabulary import VERB_SECTIONS
from support import GAMES, TESTS

ROOT = TESTS.parent
SOURCES = [
    path
    for folder in ("events", "projections", "engine", "games", "replays", "table")
    for path in sorted((ROOT / folder).rglob("*.*"))
    if path.suffix in (".py", ".toml", ".html", ".js", ".txt")
]

# The functions that take a key without its section, and those that take a whole key.
SECTION_OF = {
    **dict.fromkeys(("refusal", "refuse", "reason"), "refused."),
    "told": "told.",
    "input_error": "input.",
    "log_error": "log.",
    "invalid": "fault.",
    **dict.fromkeys(("TEXT", "text", "_text"), ""),
}


@cache
def catalogues():
    """Each file's entries by their whole keys. It is a catalogue if anything in it has a language."""
    found = {}
    for path in (path for path in SOURCES if path.suffix == ".toml"):
        if re.search(r"\.(en|es) = ", text := path.read_text(encoding="utf-8")):
            sections = tomllib.loads(text)
            found[path] = {f"{s}.{name}": entry for s in sections for name, entry in sections[s].items()}
    return found


def entries():
    return [(key, entry) for catalogue in catalogues().values() for key, entry in catalogue.items()]


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@cache
def nodes():
    trees = {path: ast.parse(path.read_text(encoding="utf-8")) for path in SOURCES if path.suffix == ".py"}
    return [(path, node) for path, tree in trees.items() for node in ast.walk(tree)]


def messages_asked_for():
    """Where the code spells a key out: the place, the key, and the facts given (None if not all are seen)."""
    for path, node in nodes():
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
            function = getattr(node.func, "attr", getattr(node.func, "id", None))
            if function in SECTION_OF:
                key, facts = f"{SECTION_OF[function]}{node.args[0].value}", {k.arg for k in node.keywords}
                if "." in key:
                    yield f"{path.relative_to(ROOT)}:{node.lineno}", key, None if None in facts else facts


def test_every_message_has_both_languages():
    assert len(entries()) > 1000
    assert [key for key, entry in entries() if set(entry) != {"en", "es"} or not all(entry.values())] == []


def test_both_languages_have_the_same_placeholders():
    assert [key for key, entry in entries() if placeholders(entry["en"]) != placeholders(entry["es"])] == []


def test_no_sentence_is_left_in_english():
    is_sentence = re.compile(r"(?<![{\w])[a-z]{2,} [a-z]{2,} [a-z]{2,}").search
    assert [key for key, entry in entries() if entry["en"] == entry["es"] and is_sentence(entry["en"])] == []


def test_no_file_silently_replaces_a_message_of_its_neighbour():
    keys = Counter((path.parent, key) for path, catalogue in catalogues().items() for key in catalogue)
    assert [key for key, count in keys.items() if count > 1] == []


@pytest.mark.parametrize("game", GAMES)
def test_all_that_can_be_typed_has_its_spelling_and_its_help(game):
    rules = registry.load(game)
    verbs = {name: verb.grammar for name, verb in rules.verbs.items()} | OTHER_VERBS
    conditions = {name: its.takes for name, its in rules.conditions.items() if its.listed}
    shown = " ".join([*verbs.values(), *conditions.values()])
    every_form = [form for form in vars(forms).values() if hasattr(form, "__attrs_attrs__")]
    every_form += [rules.sheet_fields, rules.weapon_fields, rules.option_fields]
    words = [*keywords_in(" ".join([shown, *rules.clauses])), *rules.skills, *rules.stats, *rules.objectives]
    words += [*rules.weapon_kinds, *(field.name for form in every_form for field in fields(form))]
    needed = [
        *(f"{section}.{name}" for name in verbs for section in ("verb", "help")),
        *(f"{section}.{name}" for name in conditions for section in ("condition", "about")),
        *(f"word.{name}" for name in words),
        *(f"slot.{name}" for name in re.findall(r"[A-Z_]+", shown)),
        *(f"weapon.{name}" for name in catalogue_of(rules)),
    ]
    assert sorted({key for key in needed if key not in rules.text}) == []


def test_every_message_that_the_code_names_exists_and_gets_its_facts():
    needs = defaultdict(list)
    for key, entry in entries():
        needs[key].append(placeholders(entry["en"]))
    asked = list(messages_asked_for())
    assert len(asked) > 200
    assert [(place, key) for place, key, _ in asked if key not in needs] == []
    lacking = [
        (at, key) for at, key, facts in asked if facts is not None and not any(n <= facts for n in needs[key])
    ]
    assert lacking == []


def test_every_message_is_used():
    """Many keys are put together as the program runs, so a key passes if the source has all its pieces."""
    pieces = set()
    for _, node in nodes():
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            pieces |= {piece.strip("-.") for piece in re.findall(r"[\w.-]+", node.value)}
        pieces |= {getattr(node, "id", None), getattr(node, "arg", None)}
    for path in (path for path in SOURCES if path.suffix != ".py" and path not in catalogues()):
        pieces |= {piece.strip("-") for piece in re.findall(r"[\w-]+", path.read_text(encoding="utf-8"))}
    pieces |= {piece.partition(".")[2] for piece in pieces if piece}

    def is_known(name):
        cuts = (found.start() for found in re.finditer("-", name))
        return name in pieces or any(name[:cut] in pieces and is_known(name[cut + 1 :]) for cut in cuts)

    # These sections are vocabularies: what they list is understood because it is listed.
    unused = [key for key, _ in entries() if not is_known(key.partition(".")[2])]
    vocabularies = {
        "kind",
        "leave",
        "numeral",
        "ordinal",
        "advice",
        "example",
        "title",
        "lasting",
        "creature",
    }
    vocabularies |= {*VERB_SECTIONS, "spoken-weapon"} - {"verb"}
    assert [key for key in unused if key.partition(".")[0] not in vocabularies] == []
