"""Naming a power in a line."""

from .reader import Reader
from .words.names import names_of


def read_power(reader: Reader) -> str | None:
    """By its whole name; or one of the actor's own by its beginning."""
    scope = reader.scope
    own = scope.state.powers.of.get(reader.fields.get("actor") or "", ())
    every = names_of(own if scope.hides_secrets else tuple(scope.powers))
    count, found = reader.exact_name(every)
    if found:
        reader.at += count
        return found[0]
    return reader.name(names_of(own) if own else every, "POWER")


def takes_casting_word(reader: Reader, speaker: str | None) -> bool:
    """`use` and `lanzar` mean other things, unless one of the actor's powers follows."""
    scope, start = reader.scope, reader.at
    own = scope.state.powers.of.get(speaker or scope.actor or scope.state.initiative.active or "")
    if not (own and (seen := reader.sees("casting", None))):
        return False
    reader.at += seen[1]
    if not reader.exact_name(names_of(own))[1]:
        reader.at = start
    return reader.at > start
