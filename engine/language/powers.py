"""Naming a power in a line."""

from collections.abc import Iterable
from functools import lru_cache

from ...events import Power
from ...events.text import Catalogue, common_name, id_of
from .. import limits
from ..errors import nearest
from ..rules.powers import PASSIVE
from .reader import Reader
from .scope import Scope
from .words.names import Names

_SLIP = 0.8


def power_names(text: Catalogue, powers: Iterable[str]) -> Names:
    """Each is also found by its common name, in either language."""
    return _power_names(text, tuple(powers))


@lru_cache(maxsize=32)
def _power_names(text: Catalogue, powers: tuple[str, ...]) -> Names:
    known = text.sections.get("power", {})

    def spellings(name: str) -> list[str]:
        return [name, *(each for texts in known.get(name, {}).values() for each in texts.split("|"))]

    return Names(powers, [(power, each) for power in powers for each in spellings(common_name(power))])


def spoken_powers(scope: Scope) -> dict[str, Power]:
    """Those that a sentence may mean, by their common names. A game ships too many that are plain words."""
    at_hand = {**scope.pool.powers, **scope.state.powers.defined}
    return {common_name(name): power for name, power in at_hand.items() if power.cost != PASSIVE}


def read_power(reader: Reader) -> str | None:
    """By its whole name, the actor's own first; or one of those by its beginning."""
    scope = reader.scope
    own = power_names(reader.text, scope.state.powers.of.get(reader.fields.get("actor") or "", ()))
    others = scope.pool.shipped_powers if scope.hides_secrets else scope.powers
    every = power_names(reader.text, others)
    count, found = max(reader.exact_name(own), reader.exact_name(every), key=lambda named: named[0])
    if found:
        reader.at += count
        return min(found, key=lambda name: name != common_name(name))
    return reader.name(own if own.all else every, "POWER")


def read_power_to_use(reader: Reader) -> bool:
    """The action brings along the definition of one that its actor does not have."""
    scope = reader.scope
    if improvised := _improvised(reader):
        return reader.set("power", improvised) and reader.add("powers", Power(improvised))
    if (name := read_power(reader)) is None:
        return False
    is_own = name in scope.state.powers.of.get(reader.fields.get("actor") or "", ())
    if not is_own and name in scope.pool.shipped_powers:
        reader.add("powers", scope.powers[name])
    return reader.set("power", name)


def _improvised(reader: Reader) -> str | None:
    """A name that nobody has defined: in quotes, or on a line with a `level`, unless it looks like a slip."""
    scope, token = reader.scope, reader.peek()
    if not (scope.rules.improvises_powers and token):
        return None
    rest = range(1, reader.stop - reader.at)
    level = reader.keywords & {"level"}  # a game's own verb may take none
    if not (token.quoted or any(id_of(reader.text, "word", reader.bare(n), level) for n in rest)):
        return None
    count = 1 if token.quoted else next(ahead for ahead in rest if reader.at_keyword(ahead))
    name = " ".join((token.text if token.quoted else reader.span(count)).split())
    known = power_names(reader.text, scope.powers)
    if not 0 < len(name) <= limits.NAME_LENGTH or reader.exact_name(known)[0] >= count:
        return None
    if not token.quoted and (known.beginning(name) or nearest(name, known.spellings, _SLIP)):
        return None
    reader.at += count
    return name


def read_casting_word(reader: Reader, speaker: str | None) -> str | None:
    """Its id. `use` and `lanzar` mean other things, unless one of the actor's powers follows."""
    scope, start = reader.scope, reader.at
    if not (seen := reader.sees("casting", None)):
        return None
    own = scope.state.powers.of.get(speaker or scope.actor or scope.state.initiative.active or "", ())
    reader.at += seen[1]
    if not reader.exact_name(power_names(reader.text, (*own, *scope.pool.shipped_powers)))[1]:
        reader.at = start
    return seen[0] if reader.at > start else None
