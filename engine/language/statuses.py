"""Reading a condition or a label and its duration, as `apply`, a power and a sheet name them."""

import re

from msgspec.structs import replace

from ...events import Expiry, Rider, Save, Status
from ..dice.notation import parse
from ..dice.syntax import MINUSES
from ..rules.checks import ADVANTAGE, ATTACK, CHECKS, DAMAGE, DISADVANTAGE, SAVES
from ..rules.lingering import TURN
from . import grammar
from .dice import read_dice
from .reader import Reader
from .slots import SLOTS, read_kind, read_stat
from .words import tokens

ROLLS = (ATTACK, SAVES, CHECKS)
LABEL_SCOPES = (ATTACK, "defence", DAMAGE, SAVES, CHECKS)
_SIGNED = re.compile(rf"[+{re.escape(MINUSES)}][0-9]*[dD]?[0-9%]")


def read_status(reader: Reader, value_needed: bool = True) -> Status | None:
    token = reader.peek()
    if token and token.quoted:
        return _label(reader)
    conditions = reader.scope.rules.conditions
    kind = reader.term("condition", [name for name, its in conditions.items() if its.listed], "CONDITION")
    if kind is None:
        return None
    takes = conditions[kind].takes
    outer = reader.fields
    reader.fields = {}  # the condition's arguments are not the action's
    grammar.read(reader, takes if value_needed else f"[{takes}]", SLOTS)
    taken = reader.fields
    reader.fields = outer
    details = tuple(taken[field] for field in ("dice", "subject", "kind") if field in taken)
    return Status(kind, taken.get("number", 0), details)


def read_affliction(reader: Reader) -> tuple[Status, Expiry | None] | None:
    """A status with all that may follow it, in any order."""
    if (status := read_status(reader)) is None:
        return None
    expiry = None
    while True:
        if said := read_duration(reader):
            if expiry not in (None, said):
                raise reader.refusal("said-twice", word=reader.tokens[reader.at - 1].text)
            expiry = said
        elif not status.save_ends and reader.keyword("save-ends"):
            status = replace(status, save_ends=read_save(reader))
        elif reader.keyword("secret"):
            status = replace(status, secret=True)
        else:
            return status, expiry


def read_duration(reader: Reader) -> Expiry | None:
    if reader.keyword("for"):
        count = _bare_rounds(reader)
        if count is None:
            raise grammar.Mismatch
        return Expiry("round_end", None, count)
    if reader.is_spoken and (count := _bare_rounds(reader)):
        return Expiry("round_end", None, count)
    if not reader.keyword("until"):
        return None
    if (moment := reader.keyword("start", "end")) is None:
        raise grammar.Mismatch
    start = reader.at
    reader.keyword("of")
    if name := reader.name(reader.scope.names, "NAME"):
        return Expiry("turn_start" if moment == "start" else "turn_end", name, 1)
    reader.at = start
    if moment == "end" and reader.keyword("this-round"):
        return Expiry("round_end", None, 0)
    raise grammar.Mismatch


def _bare_rounds(reader: Reader) -> int | None:
    """`2 rounds`; in speech also `a round`."""
    start = reader.at
    count = 1 if reader.is_spoken and reader.phrase("filler", "one") else reader.integer("COUNT", least=1)
    if count and reader.keyword("rounds"):
        return count
    reader.at = start
    return None


def read_save(reader: Reader) -> Save:
    """`dex 15`, or `dex dc 15`."""
    stat = read_stat(reader)
    reader.keyword("dc")
    if stat is None or (dc := reader.integer("N")) is None:
        raise grammar.Mismatch
    return Save(stat, dc)


def _label(reader: Reader) -> Status | None:
    """`"blessed"`, and then whatever it does: `"blessed" +1d4 attack +1d4 saves`."""
    text = reader.word("CONDITION")
    if text is None:
        return None
    riders = []
    while rider := _rider(reader):
        riders.append(rider)
    if len(riders) == 1 and (value := tokens.integer(riders[0].amount or "", signed=True)) is not None:
        return Status(text, value, (riders[0].on,), label=True)
    return Status(text, label=True, riders=tuple(riders))


def _rider(reader: Reader) -> Rider | None:
    if edge := reader.keyword(ADVANTAGE, DISADVANTAGE):
        return Rider(_scope(reader, ROLLS), edge=ADVANTAGE if edge == ADVANTAGE else DISADVANTAGE)
    word = reader.bare()
    if (value := tokens.integer(word, signed=True)) is not None:
        reader.at += 1
        return Rider(_scope(reader, LABEL_SCOPES), f"{value:+}")
    if _SIGNED.match(word):
        reader.at += 1
        return Rider(
            _scope(reader, (*ROLLS, DAMAGE)), ("+" if word[0] == "+" else "-") + parse(word[1:]).text
        )
    return _harm(reader) if word[:1].isdigit() else None


def _harm(reader: Reader) -> Rider:
    """`1d6 fire each turn`."""
    dice = read_dice(reader)
    kind = None if reader.sees("word", ["each-turn"]) else read_kind(reader)
    if dice is None or not reader.keyword("each-turn"):
        raise grammar.Mismatch
    return Rider(TURN, parse(f"{dice}[{kind}]").text if kind else dice)


def _scope(reader: Reader, among: tuple[str, ...]) -> str:
    if (scope := reader.keyword(*among)) is None:
        raise grammar.Mismatch
    return scope
