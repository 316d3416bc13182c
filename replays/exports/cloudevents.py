"""CloudEvents 1.0 in their JSON format, one to a line. `data` is the event as JSON Lines has it."""

from collections.abc import Iterator
from urllib.parse import quote

from msgspec import Raw
from msgspec.json import encode

from ...engine.decide import opening_of
from .selection import Selection


def cloudevents(selection: Selection) -> Iterator[bytes]:
    # `source` and `id` together must be unique. Each view numbers its own events,
    # and two copies of one fight that are played on give different events the same `seq`.
    source = f"/asalto/{quote(opening_of(selection.log).id, safe='')}/{selection.view}"
    for step in selection.steps():
        for event, line in selection.stored(step):
            envelope = {
                "specversion": "1.0",
                "id": f"{event.seq}-{step.hash[:16]}",
                "source": source,
                "type": f"asalto.{event.type}",
                "time": event.time,
                "datacontenttype": "application/json",
                "sequence": f"{event.seq:012}",  # the extension's values must sort as text
                "data": Raw(line),
            }
            yield encode(envelope) + b"\n"
