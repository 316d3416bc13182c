"""The one place where a line becomes a reply, for scripts, the prompt, JSON and the web."""

from importlib import import_module

import msgspec
from attrs import evolve

from ..engine import Outcome, Refused
from ..engine.lines.commands import Query
from ..engine.outcome import decision_of, steps_of
from ..engine.referee import Referee
from ..engine.requests import Request
from ..events import AsaltoError, Called
from ..events.vocabulary.lines import Given
from ..replays.telling.narration import narrate
from ..replays.telling.phrases import Told, Wording
from . import diagnostics
from .queries import Asking
from .replies import Answer, Reply
from .texts import TEXT

_GAME_MASTER = Request()


class _JsonRequest(msgspec.Struct, forbid_unknown_fields=True, rename={"acting_as": "as"}):
    line: str
    id: str | int | None = None
    by: str | None = None
    acting_as: list[str] | str | None = None
    expect: int | None = None


class Dispatcher:
    def __init__(self, referee: Referee, view: str = "full") -> None:
        self.referee = referee
        self.view = view
        self.words = Wording(referee.rules)

    def handle_json(self, text: str | bytes, language: str) -> Reply:
        """A line as text, or a JSON object with the line and who sends it."""
        if isinstance(text, str) and not text.lstrip().startswith("{"):
            return self.handle(text, language)
        try:
            sent = msgspec.json.decode(text, type=_JsonRequest)
            names = (sent.acting_as,) if isinstance(sent.acting_as, str) else sent.acting_as
            request_id = None if sent.id is None else str(sent.id)
            request = Request(request_id, sent.by, None if names is None else tuple(names), sent.expect)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            return self._refuse(Refused(TEXT("refused.bad-request", cause=error)))
        except Refused as refused:
            return self._refuse(refused)
        return self.handle(sent.line, language, request)

    def handle(self, line: str, language: str, request: Request = _GAME_MASTER) -> Reply:
        """A line that is refused, or that the file cannot take, comes back as a reply too."""
        try:
            with self.referee.reading():  # no other thread comes between the line and its reply
                done = self.referee.submit(line, request)
                reply = (
                    self._answer(done, request, language) if isinstance(done, Query) else self._recorded(done)
                )
        except AsaltoError as error:
            reply = self._refuse(error)
        diagnostics.note(
            "line", status=reply.status, step=reply.step, code=reply.refusal and reply.refusal.code
        )
        return reply

    def _refuse(self, error: AsaltoError) -> Reply:
        with self.referee.reading() as timeline:
            return Reply(timeline.table.copy(), refusal=error)

    def _answer(self, query: Query, request: Request, language: str) -> Reply:
        timeline, answer = self.referee.timeline, Answer()
        if query.kind != "nothing":
            asking = Asking(query, request, self.referee, timeline, self.words, language)
            answer = import_module(f"{__package__}.queries.{query.kind}").answer(asking)
        return Reply(timeline.table.copy(), answer.rows, result=answer.result)

    def _recorded(self, outcome: Outcome) -> Reply:
        steps, timeline = steps_of(outcome), self.referee.timeline
        events = [line for step in steps for line in step.json_lines()]
        rows = [*narrate(outcome.events, self.words), *_remarks(outcome)]
        reply = Reply(timeline.table.copy(), rows, outcome.step, events)
        return evolve(reply, seal=outcome.seal, duplicate=outcome.duplicate)


def _remarks(outcome: Outcome) -> list[Told]:
    """What the sender should know and the log does not hold."""
    decision = decision_of(outcome)
    if decision is None:
        return [Told("reminder", TEXT("reply.duplicate", step=outcome.step))]
    remarks = []
    if decision.spare_dice:
        remarks.append(
            Told("reminder", TEXT("reply.spare-dice", dice=" ".join(map(_spell, decision.spare_dice))))
        )
    if decision.spare_modifiers:
        remarks.append(Told("reminder", TEXT("reply.spare-modifiers")))
    if outcome.seal:
        remarks.append(Told("note", TEXT("reply.seal", seal=outcome.seal)))
    return remarks


def _spell(given: Given) -> str:
    return f"={given.total}" if isinstance(given, Called) else "_" if given is None else str(given)
