"""What a line gets back, whichever way it came in."""

from collections.abc import Sequence

import msgspec
from attrs import frozen

from ...engine.views import View, seal_for
from ...events import AsaltoError, Disputed
from ...events.chain import Step
from ...events.text import Phrase
from ...projections.fold import FightState
from ...projections.history import History
from ...replays.narration.changes import tell_line
from ...replays.narration.phrases import Told, Wording
from ..screens import rows_text
from ..texts import TEXT
from .wire import state_json

_LINE_BREAKS = "\x85\u2028\u2029"  # JSON allows them in a string, but some readers end a line there


def seal_rows(seal: str | None) -> list[Told]:
    return [Told("note", TEXT("reply.seal", seal=seal))] if seal else []


def news_of(line: Sequence[Step], view: View, history: History, words: Wording) -> list[Told]:
    """A line of a view as it is told to those who did not send it."""
    rows, _ = tell_line(history, line, words)
    return [*rows, *seal_rows(seal_for(view, line))]


@frozen
class QueryResult:
    """To a line that records nothing: rows for people, and the same as JSON for programs."""

    rows: Sequence[Told] = ()
    result: object = None


@frozen
class Reply:
    state: FightState  # a copy, as the sender may see it
    rows: Sequence[Told] = ()
    step: int | None = None
    events: Sequence[bytes] = ()  # as `export` writes them
    refusal: AsaltoError | None = None
    result: object = None
    seal: str | None = None
    duplicate: bool = False
    first_step: int | None = None  # before `step`, if a sentence stood for several lines
    disputes: Sequence[Disputed] = ()  # those that are open
    remarks: Sequence[Phrase] = ()  # they are among the rows too
    asks: bool = False  # the line was recorded, and a question waits

    @property
    def status(self) -> str:
        return "refused" if self.refusal else "asks" if self.asks else "done"

    def to_json(self, language: str) -> bytes:
        public = state_json(self.state, language)
        reply = {
            "status": self.status,
            "step": self.step,
            "events": [msgspec.Raw(event) for event in self.events],
            "question": public["question"],
            "reason": self.refusal and self.refusal.say(language),
            "code": self.refusal and self.refusal.code,
            "text": rows_text(self.rows, language),
            "remarks": [remark.say(language) for remark in self.remarks],
            "result": self.result,
            "seal": self.seal,
            "duplicate": self.duplicate,
            "disputes": [{"step": each.target, "by": each.by, "text": each.text} for each in self.disputes],
            "state": public,
        }
        line = msgspec.json.encode(reply)
        for character in _LINE_BREAKS:
            line = line.replace(character.encode(), b"\\u%04x" % ord(character))
        return line
