"""The one place where a line becomes a reply, for scripts, the prompt, JSON and the web."""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from importlib import import_module

import msgspec
from attrs import evolve, frozen

from ...engine import Refused
from ...engine.decide import Decision
from ...engine.errors import refusal
from ...engine.language import Query, RosterPool
from ...engine.outcome import Recorded, step_of
from ...engine.referee import Referee
from ...engine.requests import GAME_MASTER, Request
from ...engine.views import refusal_naming, seal_for
from ...events import AsaltoError
from ...events.causes import Untranslated
from ...events.errors import minding_descriptors
from ...events.store.keys import Seat
from ...events.store.places import Place
from ...events.text import Phrase
from ...replays.narration.changes import tell_line
from ...replays.narration.phrases import Told, Wording
from .. import diagnostics
from ..texts import TEXT
from .queries import QueryContext
from .replies import QueryResult, Reply, seal_rows
from .seats import request_of
from .sessions import PlayersSession, Session

_FORECASTS = ("odds", "whatif")


class _JsonRequest(msgspec.Struct, forbid_unknown_fields=True, rename={"acting_as": "as"}):
    line: str
    id: str | int | None = None
    by: str | None = None
    acting_as: list[str] | str | None = None
    expect: int | None = None
    strict: bool = False

    def request(self, seat: Seat | None) -> Request:
        request_id = None if self.id is None else str(self.id)
        if seat:
            return request_of(seat, request_id, self.expect)
        names = (self.acting_as,) if isinstance(self.acting_as, str) else self.acting_as
        return Request(request_id, self.by, None if names is None else tuple(names), self.expect, self.strict)


def _fault_in_request(error: Exception) -> Phrase:
    """msgspec names the field last, as `line` or `$.line`."""
    field = re.search(r"(?:field `|`\$\.)([^`]*)`$", str(error))
    return Untranslated(
        error, TEXT("refused.see-field", field=field[1]) if field else TEXT("refused.no-json")
    )


@frozen
class Forecast:
    """A query that runs the rules, maybe for seconds. It gets a referee of its own, so that no line waits."""

    place: Place
    pool: RosterPool
    query: Query
    request: Request
    language: str
    as_asked: Reply  # the table, for a refusal

    def reply(self) -> Reply:
        try:
            with minding_descriptors(), closing(Referee(self.place, self.pool)) as referee:
                referee.require_playable()
                return _noted(Dispatcher(referee).answer(self.query, self.request, self.language))
        except AsaltoError as error:
            return _noted(evolve(self.as_asked, refusal=error))


class Dispatcher:
    def __init__(self, referee: Referee, view: str = "full") -> None:
        self.referee = referee
        self.view = view
        self._session = session = Session(referee) if view == "full" else PlayersSession(referee)
        self.words = Wording(referee.rules, lambda: session.last_state().combatants)

    def handle(self, line: str, language: str) -> Reply:
        """A line that is refused, or that the file cannot take, comes back as a reply too."""
        return _finished(self._begin(line, language, GAME_MASTER))

    def handle_json(self, text: str | bytes, language: str, seat: Seat | None = None) -> Reply:
        """A line as text, or a JSON object with the line and who sends it."""
        return _finished(self.begin_json(text, language, seat))

    def begin_json(self, text: str | bytes, language: str, seat: Seat | None) -> Reply | Forecast:
        """As `handle_json`, for a caller that runs forecasts elsewhere."""
        sender = request_of(seat) if seat else GAME_MASTER
        if isinstance(text, str) and not text.lstrip().startswith("{"):
            return self._begin(text, language, sender)
        try:
            sent = msgspec.json.decode(text, type=_JsonRequest)
            request = sent.request(seat)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            return self._refuse(Refused(TEXT("refused.bad-request", cause=_fault_in_request(error))), sender)
        except Refused as refused:
            return self._refuse(refused, sender)
        return self._begin(sent.line, language, request)

    def _begin(self, line: str, language: str, request: Request) -> Reply | Forecast:
        try:
            # No other thread comes between the line and its reply.
            with minding_descriptors(), self.referee.reading():
                done = self._session.submit(line, request)
                if isinstance(done, Recorded):
                    return _noted(self._recorded(done, request))
                if done.kind in _FORECASTS:
                    return self._forecast(done, request, language)
                return _noted(self.answer(done, request, language))
        except AsaltoError as error:
            return _noted(self._refuse(error, request))

    def _refuse(self, error: AsaltoError, request: Request) -> Reply:
        with suppress(AsaltoError), self.referee.reading():
            return evolve(self._table(request), refusal=error)
        return Reply(self._session.last_state().copy(), refusal=error)  # the file cannot even be read

    def _table(self, request: Request) -> Reply:
        return Reply(self._session.state(request), disputes=self._session.timeline().disputes)

    def _forecast(self, query: Query, request: Request, language: str) -> Forecast:
        if self.view != "full" or request.acting_as is not None:  # it shows secrets
            raise refusal("game-master-only")
        return Forecast(self.referee.place, self.referee.pool, query, request, language, self._table(request))

    def answer(self, query: Query, request: Request, language: str) -> Reply:
        timeline, state, answer = self._session.timeline(), self._session.state(request), QueryResult()
        if query.kind != "nothing":
            context = QueryContext(query, request, self.referee, timeline, state, self.words, language)
            try:
                answer = import_module(f"{__package__}.queries.{query.kind}").answer(context)
            except Refused as refused:
                raise refusal_naming(refused, self._session.names_for(request)) from None
        return Reply(state, answer.rows, result=answer.result, disputes=timeline.disputes)

    def _recorded(self, recorded: Recorded, request: Request) -> Reply:
        """Telling of a line reads the log again. If that fails, a refusal would have the line sent twice."""
        try:
            return self._told(recorded, request)
        except AsaltoError:
            rows = [Told("reminder", TEXT("reply.not-shown"))]
            step = step_of(recorded.steps) if self.view == "full" else None
            return Reply(self._session.last_state().copy(), rows, step, duplicate=recorded.decision is None)

    def _told(self, recorded: Recorded, request: Request) -> Reply:
        timeline, view = self._session.timeline(), self._session.view
        steps, decision = view.shown_for(recorded.steps), recorded.decision
        known = decision if self.view == "full" else None
        rows, report = tell_line(timeline.history, steps, self.words, known) if steps else ([], None)
        step, seal, state = step_of(steps), seal_for(view, steps), self._session.state(request)
        rows = [*rows, *_remarks(decision, step, seal)]
        asked = state.pending.question
        is_private = timeline.state.pending.question is None  # a seat may be asked what the view lacks
        if asked and is_private:
            rows.append(Told("reminder", self.words.question(asked)))
        return Reply(
            state,
            rows,
            step,
            [line for step in steps for line in step.json_lines()],
            result=report,
            seal=seal,
            duplicate=decision is None,
            first_step=steps[0].number if steps else None,
            disputes=timeline.disputes,
            remarks=decision.all_remarks() if decision else (),
            asks=bool(asked and (step or is_private)),
        )


def _finished(begun: Reply | Forecast) -> Reply:
    return begun.reply() if isinstance(begun, Forecast) else begun


def _noted(reply: Reply) -> Reply:
    diagnostics.note("line", status=reply.status, step=reply.step, code=reply.refusal and reply.refusal.code)
    return reply


def _remarks(decision: Decision | None, step: int | None, seal: str | None) -> Iterator[Told]:
    """What the sender should know and the log does not hold."""
    if step is None:
        yield Told("reminder", TEXT("reply.nothing-shown"))
    if decision is None:
        if step is not None:
            yield Told("reminder", TEXT("reply.duplicate", step=step))
        return
    yield from (Told("reminder", remark) for remark in decision.all_remarks())
    yield from seal_rows(seal)
