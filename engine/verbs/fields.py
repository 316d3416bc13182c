"""`FIELD VALUE` on a line, checked against the same forms as a scenario is."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Literal, get_args, get_origin

import attrs

from ...events.text import Catalogue, Phrase, id_of, plain, say, spellings_of
from ...events.vocabulary.base import Value
from ..content.convert import converter_for
from ..content.field_paths import OWN_WORDS, sheet_types, short_paths
from ..content.validation import ValidationError
from ..errors import Refused, nearest
from ..language.grammar import Mismatch
from ..language.powers import power_names
from ..language.reader import Reader
from ..language.slots import read_weapon
from ..language.words import tokens
from ..language.words.lengths import UNITS
from ..language.words.names import names_of, side_key
from ..rules.fields import Length, Name, Natural, Objective, Positive, PowerName, WeaponName
from ..rules.records import field_types, holds_records, required, to_value

TIMES = re.compile(r"[xX×]([0-9]+)")
_ALSO_NAMES = ("powers", "counters", "resistant", "vulnerable", "immune")
_RUN_TOGETHER = re.compile(r"([^\W\d]+)(?:=|(?=[0-9]))(.*)")


class FieldName(Phrase):
    """A dotted path in the reader's language."""

    def __init__(self, text: Catalogue, path: Iterable[str]) -> None:
        self._parts = [text.term(part, "word", "weapon") for part in path]

    def say(self, language: str) -> str:
        return ".".join(say(part, language) for part in self._parts)


def bad_sheet(reader: Reader, error: ValidationError) -> Refused:
    """For the first fault of a sheet, a weapon or a power that a line gives."""
    path, fault, _ = error.faults[0]
    if fields := [part for part in path if not part.startswith("[")]:
        fault = reader.text("input.fault", place=FieldName(reader.text, fields), fault=fault)
    return reader.refusal("bad-sheet", fault=fault)


def read_field(reader: Reader, types: Mapping[str, Any], slot: str = "FIELD") -> tuple[str, Value] | None:
    """A dotted path in English ids, and its checked value."""
    paths = short_paths(reader.scope.rules, types)
    first, *keys = reader.bare().split(".")
    if keys and (start := id_of(reader.text, "word", first, types)):
        reader.at += 1
    elif (start := reader.term("word", paths, slot)) is None:
        if seen := reader.sees("word", OWN_WORDS):
            raise reader.refusal(
                "other-verb", word=reader.span(1), verb=reader.text.term(OWN_WORDS[seen[0]], "verb")
            )
        if reader.sees("word", ["image"]):
            raise reader.refusal("image-in-line")
        return None
    name, *keys = (*paths[start], *keys)
    converter, kind, path = converter_for(reader.scope.rules, typed=True), types[name], [name]
    try:
        for key in keys:
            if attrs.has(record := required(kind)):
                path.append(converter.word(key, field_types(record)))
                kind = field_types(record)[path[-1]]
            elif get_origin(kind) is dict:
                key_type, kind = get_args(kind)
                path.append(converter.value(key, key_type))
            else:
                raise reader.refusal("no-such-part", field=FieldName(reader.text, path), part=key)
        if get_origin(kind) is dict or holds_records(kind):
            raise reader.refusal("field-has-parts", field=FieldName(reader.text, path))
        if name == "hp" and reader.bare().startswith("+"):
            raise reader.refusal(
                "other-verb", word=f"{reader.bare(-1)} {reader.bare()}", verb=reader.text.term("heal", "verb")
            )
        return ".".join(path), to_value(converter.value(_raw_value(reader, kind), kind))
    except ValidationError as error:
        field = FieldName(reader.text, path)
        raise reader.refusal("bad-value", field=field, fault=error.faults[0].message) from None


def _raw_value(reader: Reader, kind: Any) -> object:
    kind = required(kind)
    if reader.is_spoken and reader.bare(1) and reader.bare().islower():
        reader.phrase("filler", "preposition")  # "set Jones hp to 5"
    if get_origin(kind) is not tuple:
        return _side(reader) if kind is Name else _one_value(reader, kind)
    if reader.keyword("none"):
        return []
    values: list[str] = []
    item = get_args(kind)[0]
    is_number = item in (int, Natural, Positive)  # and `4,3,2` or `4/3/2` is one token
    while not values or reader.mark(",") or (is_number and _is_another_figure(reader)):
        value = _side_or_name(reader) if item is Name else _one_value(reader, item)
        values += re.split("[,/]", value) if is_number else [value]
    return values


def _is_another_figure(reader: Reader) -> bool:
    """`4 3 2`. In speech, a figure may belong to the word after it, as in `12 hp`."""
    return reader.bare()[:1].isdigit() and not (reader.is_spoken and reader.bare(1).isalpha())


def _one_value(reader: Reader, kind: Any) -> str:
    if kind is WeaponName and (weapon := read_weapon(reader)):
        return weapon
    if kind is PowerName and (count := reader.exact_name(power_names(reader.text, reader.scope.powers))[0]):
        reader.at += count
        return reader.since(reader.at - count).strip(tokens.QUOTES)
    if kind is PowerName and reader.bare() not in ("", ","):
        return read_new_name(reader, 1)
    options = [str(option) for option in get_args(kind)] if get_origin(kind) is Literal else []
    if options and (word := reader.term("word", options, "VALUE")):
        return word
    if (token := reader.peek()) is None:
        reader.want("VALUE")
        raise Mismatch
    has_unit = kind is Length and plain(reader.bare(1)).rstrip(".") in UNITS
    has_cell = kind is Objective and reader.bare(1)[:1].isdigit()
    count = 2 if has_unit or has_cell else 1
    text = reader.span(count) if count > 1 else token.text
    reader.at += count
    return text


def read_known_side(reader: Reader, sides: Iterable[str]) -> str | None:
    """One of these, written whole."""
    by_key = {side_key(side): side for side in sides}
    for count, text in reader.spans(max((len(key.split()) for key in by_key), default=0)):
        if side := by_key.get(side_key(text)):
            reader.at += count
            return side
    return None


def _side(reader: Reader) -> str:
    """A side that there is, or a new one."""
    sides = reader.scope.state.combatants.sides
    reader.want("SIDE", list(sides))
    if (token := reader.peek()) is None or reader.bare() in (",", ":"):
        raise Mismatch
    if token.quoted:
        reader.at += 1
        return token.text
    return read_known_side(reader, sides) or read_new_name(reader, 1)


def _side_or_name(reader: Reader) -> str:
    """Someone or some side in the fight, by name or by its beginning; or else one still to come."""
    start, combatants = reader.at, reader.scope.state.combatants
    names = reader.scope.names.all
    known = dict.fromkeys([*combatants.sides, *(combatants.group_of[name] for name in names), *names])
    is_quoted = reader.peek() and not reader.bare()
    found = None if is_quoted else reader.name(names_of(tuple(known)), "SIDE")
    if found and (reader.is_done or reader.bare() == ","):
        return found
    reader.at = start
    return _side(reader)


def starts_a_field(reader: Reader) -> bool:
    """Or another of the things that `add` says of a sheet."""
    word, rules = reader.bare(), reader.scope.rules
    paths = short_paths(rules, sheet_types(rules))
    has_figure = tokens.integer(reader.bare(1)) is not None
    is_path = "." in word.strip(".") and (has_figure or id_of(rules.text, "word", word.split(".")[0], paths))
    seen = reader.sees("word", [*paths, *OWN_WORDS, "with", "dice"])
    is_word = seen and (seen[0] not in _ALSO_NAMES or _has_its_value(reader, seen[0]))
    return bool(is_path or is_word or TIMES.fullmatch(word) or _names_a_picture(reader))


def _names_a_picture(reader: Reader) -> bool:
    """`Mirror Image Two` and `mirror image x3` are names; `Orc image orc` and `Orc Image orc.png` are not."""
    value = reader.peek(1)
    if value is None or not reader.sees("word", ["image"]):
        return False
    is_clause = re.fullmatch(r"[xX×]?[0-9]+|,", value.text) or id_of(reader.text, "word", value.text)
    return not is_clause and (reader.bare().islower() or "." in value.text)


def _has_its_value(reader: Reader, field: str) -> bool:
    """`Austin Powers` and `Fire Immune Imp` are names; `Imp immune fire` is not."""
    value = reader.bare(1)
    if field in ("powers", "counters"):
        return bool(power_names(reader.text, reader.scope.powers).beginning(value))
    is_other_word = id_of(reader.text, "word", value) is not None
    return bool(
        id_of(reader.text, "kind", value) or (reader.bare().islower() and value and not is_other_word)
    )


def read_new_name(reader: Reader, least: int) -> str:
    """At least so many tokens, and then up to a comma or the first word that starts something else."""
    start, rules = reader.at, reader.scope.rules
    paths = short_paths(rules, sheet_types(rules))
    reader.at += least
    while not reader.is_done and (word := reader.bare()) != "," and not starts_a_field(reader):
        has_figure = tokens.integer(reader.bare(1)) is not None
        _refuse_run_together(reader, word, paths)
        if (
            has_figure
            and word.islower()
            and (guess := nearest(word, spellings_of(rules.text, "word", paths), 0.8))
        ):
            raise reader.refusal("field-slip", word=word, guess=guess)
        reader.at += 1
    return reader.line[reader.tokens[start].start : reader.tokens[reader.at - 1].end]


def _refuse_run_together(reader: Reader, word: str, paths: Collection[str]) -> None:
    """`hp=10`, `hp10` and `x 2` are slips, not parts of a name."""
    found = _RUN_TOGETHER.fullmatch(word)
    if found and id_of(reader.text, "word", found[1], paths):
        raise reader.refusal("field-slip", word=word, guess=f"{found[1]} {found[2]}")
    if word in ("x", "×") and reader.bare(1).isdigit():
        raise reader.refusal("field-slip", word=reader.span(2), guess=f"x{reader.bare(1)}")
