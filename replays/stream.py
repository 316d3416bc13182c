"""Reading a log back, from an export or from its own rows, with its numbering and hash chain checked."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from ..engine import limits
from ..engine.content import encoding_of
from ..engine.errors import input_error
from ..engine.views import PLAYERS_ID, is_players_opening
from ..events import AsaltoError, FightOpened, LogError
from ..events.causes import system_cause
from ..events.chain import Step, index_step, link
from ..events.codec import FORMAT, encode
from ..events.errors import log_error
from ..events.store.log import Log
from .texts import TEXT


class Broken(AsaltoError):
    """The log can be read, but it is not what was written. `line` is its place in an export."""

    def __init__(self, code: str, step: int, line: int | None = None, **facts: object) -> None:
        super().__init__(TEXT(f"broken.{code}", **facts))
        self.step, self.line = step, line


class _Follower:
    """Takes steps one at a time, and hands out each line's steps once the line is whole."""

    def __init__(self, source: object, is_players: bool = False) -> None:
        self.source, self.is_players = source, is_players
        self.newest: Step | None = None
        self.open_line: list[Step] = []

    @property
    def number(self) -> int:
        return self.newest.number + 1 if self.newest else 1

    def take(self, body: bytes, claimed_hash: object, line: int | None) -> list[Step]:
        previous, number = self.newest, self.number
        if link(previous.hash if previous else "", body) != claimed_hash:
            raise Broken("hash", number, line)
        try:
            step = index_step(previous, body, opens_line=not self.open_line)
        except LogError as error:
            if error.code == "damaged-step":
                raise Broken("shape", number, line) from None
            raise
        events = step.events()
        for seq, event in enumerate(events, previous.seq + 1 if previous else 1):
            if (event.seq, event.step) != (seq, number):
                raise Broken("numbering", number, line)
        if isinstance(events[0], FightOpened):
            self._require_readable(events[0])
        self.newest = step
        self.open_line.append(step)
        if not events[-1].last:
            return []
        whole = self.open_line
        self.open_line = []
        return whole

    def _require_readable(self, opened: FightOpened) -> None:
        if opened.format > FORMAT:
            raise log_error("newer-format", path=self.source, found=opened.format, known=FORMAT)
        if is_players_opening(opened) and not self.is_players:
            raise input_error("players-stream", path=self.source)


def lines_of_log(log: Log) -> Iterator[list[Step]]:
    """A fight's own lines. What each row repeats for quick look-ups is checked too."""
    follower = _Follower("")
    try:
        for stored in log.steps():
            whole = follower.take(stored.body, stored.hash, None)
            if stored != follower.newest:
                raise Broken("index", stored.number)
            if whole:
                yield whole
    except LogError as error:
        if error.code == "damaged-step":
            raise Broken("missing", follower.number) from None
        raise
    if follower.open_line:
        raise Broken("cut", follower.number - 1)
    if not log.is_sound():
        raise Broken("storage", follower.number)


def is_players_export(path: Path) -> bool:
    _, first = next(objects_in(path), (0, {}))
    return str(first.get("id")).startswith(PLAYERS_ID)


def lines_of_export(path: Path, is_players: bool = False) -> Iterator[tuple[int, list[Step]]]:
    """An export's lines of play, each with the number of the text line on which it ends."""
    follower = _Follower(path, is_players)
    pending = []  # the events of a step whose last, which has the hash, is yet to come
    seq = line = 0
    for line, event in objects_in(path):
        if not seq and not event.keys() & {"seq", "step"}:
            raise input_error("foreign-stream", path=path, line=line)
        seq += 1
        if (event.get("seq"), event.get("step")) != (seq, follower.number):
            raise Broken("out-of-place", follower.number, line, seq=seq, found=str(event.get("seq"))[:20])
        pending.append(event)
        if "hash" in event:
            claimed_hash = event.pop("hash")
            whole = follower.take(encode(pending), claimed_hash, line)
            pending = []
            if whole:
                yield line, whole
    if not seq:
        raise input_error("foreign-stream", path=path, line=1)
    if pending:
        raise Broken("cut", follower.number, line)
    if follower.open_line:
        raise Broken("cut", follower.number - 1, line)


def objects_in(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    try:
        with path.open("rb") as file:
            text = io.TextIOWrapper(file, encoding_of(file.peek(4)[:4]), errors="surrogateescape")
            for line, record in _records(path, iter(lambda: text.readline(limits.FILE_BYTES + 1), "")):
                yield line, _object(path, line, record)
    except OSError as error:
        raise input_error("unreadable", path=path, cause=system_cause(error)) from error
    except UnicodeError as error:
        raise input_error("not-text", path=path) from error


def _records(path: Path, lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """A record a line, or, as a JSON tool may leave it, spread from a lone `{` to a lone `}`."""
    spread: list[str] = []
    size = number = 0
    for number, line in enumerate(lines, 1):
        size = size + len(line) if spread else len(line)
        if size > limits.FILE_BYTES:
            megabytes = limits.FILE_BYTES // 1_000_000
            raise input_error("record-too-large", path=path, line=number, megabytes=megabytes)
        if spread or line.rstrip() == "{":
            spread.append(line)
            if line.rstrip() == "}":
                yield number, "".join(spread)
                spread = []
        elif line.strip():
            yield number, line
    if spread:
        yield number, "".join(spread)


def _object(path: Path, line: int, record: str) -> dict[str, Any]:
    try:
        return msgspec.json.decode(record, type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise input_error("not-an-event", path=path, line=line) from None
