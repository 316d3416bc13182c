"""Events as JSON: sorted keys, no spaces and no floats, so that one event has one spelling."""

from collections.abc import Sequence
from typing import Union

import msgspec

from .errors import LogError, log_error
from .vocabulary import disputes, effects, field, lines, maps, rolls, turns
from .vocabulary.base import Event

FORMAT = 1
EVENT_TYPES: dict[str, type[Event]] = {
    str(kind.__struct_config__.tag): kind
    for module in (lines, disputes, rolls, turns, field, maps, effects)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Event) and kind is not Event
}

_ENCODER = msgspec.json.Encoder(order="sorted")
_DECODER: msgspec.json.Decoder[list[Event]]
_DECODER = msgspec.json.Decoder(list[Union[tuple(EVENT_TYPES.values())]])  # type: ignore[misc]  # noqa: UP007


def encode(value: object) -> bytes:
    """The one spelling of an event, a list of events, or the same as plain dicts and lists."""
    return _ENCODER.encode(value)


def decode_step(step: int, body: bytes) -> list[Event]:
    try:
        return _DECODER.decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError, TypeError) as error:
        raise unreadable(step, body) from error


def unreadable(step: int, body: bytes) -> LogError:
    """Why a step could not be read. Versions only add: what is unknown is newer, what lacks is damage."""
    try:
        events = msgspec.json.decode(body, type=list[dict[str, object]])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        events = []
    for event in events:
        if not isinstance(tag := event.get("type"), str):
            break
        if tag not in EVENT_TYPES:
            return log_error("newer-event", step=step, tag=tag)
        try:
            msgspec.convert(event, EVENT_TYPES[tag])
        except msgspec.ValidationError as error:
            if "missing required field" in str(error):
                break
            return log_error("newer-content", step=step, tag=tag)
    return log_error("damaged-step", step=step)


def same_facts(first: Sequence[Event], second: Sequence[Event]) -> bool:
    """Whether two runs of events say the same, wherever and whenever they were logged."""
    return [_bare(event) for event in first] == [_bare(event) for event in second]


def _bare(event: Event) -> Event:
    return msgspec.structs.replace(event, seq=0, step=0, time="", last=False, hash=None)
