"""A scenario that comes in a request, and so must not make the host read any file of its own."""

from ...engine import registry
from ...engine.scenarios import Scenario, read_scenario
from ...events.text import id_of
from .denials import Denied

_FILE_KEYS = ("file", "image")


def read_sent_scenario(raw: dict[str, object]) -> Scenario:
    """Raises Denied or InputError."""
    texts = [game.text for game in registry.working()]  # each may have spellings of its own
    for key in _keys_of_values(raw):
        if any(id_of(text, "word", key, _FILE_KEYS) for text in texts):
            raise Denied(422, "names-a-file", key=key[:40])
    return read_scenario(raw, "scenario")


def _keys_of_values(raw: object) -> set[str]:
    """At any depth. Not those of tables, since a weapon or a power may be called anything."""
    keys, unread = set(), [raw]
    while unread:
        match unread.pop():
            case dict() as table:
                keys |= {key for key, value in table.items() if not isinstance(value, dict)}
                unread += table.values()
            case list() as items:
                unread += items
    return keys
