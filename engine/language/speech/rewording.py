"""Other ways to put what follows a verb, so that its grammar can read it."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ....events.text import id_of, plain
from ...errors import Refused
from ..reader import Reader
from ..scope import Scope
from ..slots import SLOTS, read_whole_weapon
from ..words.fillers import words_of
from ..words.names import names_of
from ..words.tokens import integer

_MOST_MOVES = 4
_DICE_ALONE = re.compile(r"[0-9]*[dD][0-9]\S*")


def rewordings(rest: str, scope: Scope) -> Iterator[str]:
    """As it was said; with figures for numbers; and with those named last brought to the front."""
    yield rest
    if (figures := in_figures(rest, scope)) != rest:
        yield figures
    yield from _names_first(figures, scope)


def restatements(said: str, scope: Scope) -> Iterator[str]:
    """For a sentence with no verb, or with its subject last: `9 de daño al ogro`, `dex check for Ana`."""
    reader = Reader(said, scope, is_spoken=True)
    if reader.holds_any(words_of(reader.text, "word", "damage")) and reader.bare()[:1].isdigit():
        yield f"damage {said}"
    if _DICE_ALONE.fullmatch(said):
        yield f"roll {said}"
    if reader.exact_name(names_of(tuple(scope.powers)))[1]:
        yield f"cast {said}"
    with suppress(Refused):
        yield from _without_verb(Reader(said, scope, is_spoken=True))
    markers = words_of(reader.text, "filler", "subject")
    for at in [at for at in range(1, reader.stop) if plain(reader.bare(at)) in markers][:_MOST_MOVES]:
        reader.at, reader.fields = at + 1, {}
        with suppress(Refused):
            if SLOTS["NAMES"].read(reader):
                names, what, rest = reader.since(at + 1), said[: reader.tokens[at].start], reader.rest()
                yield from (f"{names} {what} {rest}", f"{names} check {what} {rest}")


def _without_verb(reader: Reader) -> Iterator[str]:
    """`shotgun on Jones`, `Jones prone`, `Jones -6 hp`."""
    if read_whole_weapon(reader):
        weapon = reader.since(0)
        yield f"attack {reader.rest()} with {weapon}"
    elif SLOTS["NAMES"].read(reader) and not reader.is_done:
        names, change = reader.since(0), integer(reader.bare(), signed=True)
        if change and id_of(reader.text, "word", reader.bare(1), ["hp"]) and not reader.peek(2):
            yield f"{'damage' if change < 0 else 'heal'} {names} {abs(change)}"
        elif reader.sees("condition", None):
            yield f"apply {names} {reader.rest()}"


def in_figures(rest: str, scope: Scope) -> str:
    """`five` is 5, and `second bandit` is `bandit 2`."""
    reader = Reader(rest, scope)
    line = reader.line
    for at, token in reversed(list(enumerate(reader.tokens))):
        if number := id_of(reader.text, "numeral", reader.bare(at)):
            line = line[: token.start] + number + line[token.end :]
        elif (number := id_of(reader.text, "ordinal", reader.bare(at))) and (noun := reader.bare(at + 1)):
            line = f"{line[: token.start]}{noun} {number}{line[reader.tokens[at + 1].end :]}"
    return line


def _names_first(rest: str, scope: Scope) -> Iterator[str]:
    """`5 to Jones`, `el rifle a Jones`."""
    reader = Reader(rest, scope, is_spoken=True)
    prepositions = words_of(reader.text, "filler", "preposition", "heading")
    places = [at for at in range(1, reader.stop) if plain(reader.bare(at)) in prepositions]
    for at in places[:_MOST_MOVES]:
        reader.at, reader.fields = at + 1, {}
        with suppress(Refused):
            if SLOTS["NAMES"].read(reader):
                names = reader.since(at + 1)
                yield f"{names} {reader.line[: reader.tokens[at].start]} {reader.rest()}"
