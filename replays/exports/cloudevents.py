"""CloudEvents 1.0 in their JSON format, one to a line. `data` is the event as JSON Lines has it."""

from collections.abc import Iterator
from urllib.parse import quote

from msgspec import Raw
from msgspec.json import encode

from ...engine.decide import opening_of
from ...events import Event
from ...events.chain import Step
from ...events.store.log import Log
from .selection import Selection


def cloudevents(selection: Selection) -> Iterator[bytes]:
    source = source_of(selection.log, selection.view)
    for step in selection.steps():
        for event, line in selection.stored(step):
            yield envelope(source, step, event, line) + b"\n"


def source_of(log: Log, view: str) -> str:
    """`source` and `id` together must be unique, and each view numbers its own events."""
    return f"/asalto/{quote(opening_of(log).id, safe='')}/{view}"


def envelope(source: str, step: Step, event: Event, line: bytes) -> bytes:
    return encode(
        {
            "specversion": "1.0",
            "id": f"{event.seq}-{step.hash[:16]}",  # copies of a fight that are played on reuse a `seq`
            "source": source,
            "type": f"asalto.{event.type}",
            "time": event.time,
            "datacontenttype": "application/json",
            "sequence": f"{event.seq:012}",  # the extension's values must sort as text
            "data": Raw(line),
        }
    )
