"""Steps as they are stored: numbered, timed, and each bound by its hash to all before it."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from hashlib import blake2b
from typing import Literal, TypeAlias

import msgspec
from msgspec.structs import replace

from .codec import decode_step, encode, unreadable
from .errors import log_error
from .vocabulary.base import Event
from .vocabulary.disputes import Disputed, Settled
from .vocabulary.lines import Answered, Declared, FightOpened, Revised, SeedCommitted, SeedRevealed
from .vocabulary.turns import FightEnded, RoundEnded

StepKind: TypeAlias = Literal["opening", "declaration", "answer", "revision", "seed", "dispute"]

ASIDES = ("seed", "dispute")
"""The kinds of step that neither play a line nor move the head."""
SEAL_DIGITS = 20

_KINDS: dict[type[Event], StepKind] = {
    FightOpened: "opening",
    Declared: "declaration",
    Answered: "answer",
    Revised: "revision",
    SeedCommitted: "seed",
    SeedRevealed: "seed",
    Disputed: "dispute",
    Settled: "dispute",
}
_KINDS_BY_TAG = {event.__struct_config__.tag: kind for event, kind in _KINDS.items()}
_SPLITTER = msgspec.json.Decoder(list[msgspec.Raw])


class _Indexed(msgspec.Struct, gc=False):
    """What a row repeats of an event."""

    type: str
    seq: int
    step: int
    last: bool = False
    parent: object = None
    request: object = None


_INDEXED = msgspec.json.Decoder(list[_Indexed])


class Step(msgspec.Struct, frozen=True, gc=False):
    """One row of the log. `body` and `hash` are the record; the rest repeats it for quick look-ups."""

    number: int
    kind: StepKind
    parent: int | None  # 0 for the opening; None for revisions and asides, which nothing builds on
    line: int  # the first step of the line that wrote it
    seq: int  # of its last event
    request: str | None
    body: bytes
    hash: str

    def events(self) -> list[Event]:
        """Fresh copies of its events, as an export has them."""
        events = decode_step(self.number, self.body)
        if not events:
            raise log_error("damaged-step", step=self.number)
        events[-1] = replace(events[-1], hash=self.hash)
        return events

    def json_lines(self) -> list[bytes]:
        """Its events' JSON exactly as stored, with the step's hash added to the last."""
        try:
            *lines, last = map(bytes, _SPLITTER.decode(self.body))
        except (ValueError, TypeError) as error:
            raise log_error("damaged-step", step=self.number) from error
        return [*lines, b'%s,"hash":%s}' % (last[:-1], encode(self.hash))]


def link(previous_hash: str, body: bytes) -> str:
    """BLAKE2b-256 of the previous step's hash (empty for the first) and this step's JSON array."""
    return blake2b(previous_hash.encode() + body, digest_size=32).hexdigest()


def require_sound(step: Step, previous: Step | None) -> None:
    """A stored row must give its hash, and say in its other columns what its events say."""
    if link(previous.hash if previous else "", step.body) != step.hash:
        raise log_error("damaged-step", step=step.number)
    if not (events := _indexed(step)):
        raise unreadable(step.number, step.body)
    first, kind = events[0], _KINDS_BY_TAG.get(events[0].type)
    said = (first.step, kind, 0 if kind == "opening" else first.parent, events[-1].seq, first.request)
    is_indexed = said == (step.number, step.kind, step.parent, step.seq, step.request)
    if not is_indexed or step.line not in _lines_after(previous):
        raise unreadable(step.number, step.body)


def _indexed(step: Step) -> list[_Indexed]:
    try:
        return _INDEXED.decode(step.body)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return []


def _lines_after(previous: Step | None) -> tuple[int, ...]:
    """The line that the next step belongs to; or both that it might, if this one is too damaged to tell."""
    if previous is None:
        return (1,)
    if not (events := _indexed(previous)):
        return previous.number + 1, previous.line
    return (previous.number + 1 if events[-1].last else previous.line,)


def seal_of(step_hash: str) -> str:
    """80 bits of a hash, grouped to be copied by hand."""
    return "-".join(step_hash[start : start + 5] for start in range(0, SEAL_DIGITS, 5))


def calls_for_seal(events: Iterable[Event]) -> bool:
    """A line that ends a round or the fight does."""
    return any(isinstance(event, RoundEnded | FightEnded) for event in events)


def sealed_step(steps: Sequence[Step]) -> Step | None:
    """Of some lines' steps, the one that ends the last line that calls for a seal."""
    lines = {step.line for step in steps if calls_for_seal(step.events())}
    return next((step for step in reversed(steps) if step.line in lines), None)


def index_step(previous: Step | None, body: bytes, opens_line: bool) -> Step:
    """The row for a step's JSON. Decoding it here keeps out of the log what could not be read back."""
    number = previous.number + 1 if previous else 1
    events = decode_step(number, body)
    kind = _KINDS.get(type(events[0])) if events else None
    if kind is None or (kind == "opening") != (number == 1):
        raise log_error("damaged-step", step=number)
    parent: int | None = getattr(events[0], "parent", 0 if kind == "opening" else None)
    line = number if opens_line or previous is None else previous.line
    request: str | None = getattr(events[0], "request", None)
    step_hash = link(previous.hash if previous else "", body)
    return Step(number, kind, parent, line, events[-1].seq, request, body, step_hash)


def chain_line(
    previous: Step | None, drafts: Sequence[Sequence[Event]], time: str | None = None
) -> list[Step]:
    """Numbers, times (by default, now) and hashes the steps of one line, to follow `previous`."""
    time = time or datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    steps: list[Step] = []
    for draft in drafts:
        number, seq = (previous.number + 1, previous.seq + 1) if previous else (1, 1)
        events = [replace(event, seq=at, step=number, time=time) for at, event in enumerate(draft, seq)]
        if len(steps) == len(drafts) - 1:
            events[-1] = replace(events[-1], last=True)
        previous = index_step(previous, encode(events), opens_line=not steps)
        steps.append(previous)
    return steps
