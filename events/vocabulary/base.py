"""What all events and their parts have in common."""

from typing import Any, TypeAlias

from msgspec import Struct

Cell: TypeAlias = tuple[int, int]
Segment: TypeAlias = tuple[int, int, int, int]
"""`[x1, y1, x2, y2]`, in centimetres from the map's top left corner."""
Value: TypeAlias = bool | int | str | tuple[Any, ...] | dict[str, Any] | None
"""JSON without floats, nested to any depth."""


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A value inside an event."""


class Event(
    Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    gc=False,
    tag_field="type",
):
    """Something that happened. The log fills in the fields below as it takes the event.

    seq: The event's place in the log, from 1, without gaps.
    step: The step that the event belongs to. Undo and corrections take back whole steps.
    time: When its line was recorded, in UTC (RFC 3339).
    last: True on the last event of a line. A line's events are written together or not at all.
    hash: On the last event of a step: the hash of that step and, through it, of all before.
    """

    seq: int = 0
    step: int = 0
    time: str = ""
    last: bool = False
    hash: str | None = None

    @property
    def type(self) -> str:
        """The fixed tag under which this event is stored."""
        return str(self.__struct_config__.tag)
