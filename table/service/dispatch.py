"""The one place where a line becomes a reply, for scripts, the prompt, JSON and the web."""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from importlib import import_module

import msgspec

from ...engine import Refused
from ...engine.decide import Decision
from ...engine.errors import refusal
from ...engine.language import Query
from ...engine.outcome import Recorded
from ...engine.referee import Referee
from ...engine.requests import GAME_MASTER, Request
from ...engine.views import seal_for
from ...events import AsaltoError
from ...events.causes import Untranslated
from ...events.chain import ASIDES, Step
from ...events.errors import minding_descriptors
from ...events.text import Phrase
from ...replays.narration.changes import tell_line
from ...replays.narration.phrases import Told, Wording
from .. import diagnostics
from ..texts import TEXT
from .queries import QueryContext
from .replies import QueryResult, Reply, seal_rows
from .sessions import PlayersSession, Session

_FORECASTS = ("odds", "whatif")


class _JsonRequest(msgspec.Struct, forbid_unknown_fields=True, rename={"acting_as": "as"}):
    line: str
    id: str | int | None = None
    by: str | None = None
    acting_as: list[str] | str | None = None
    expect: int | None = None


def _fault_in_request(error: Exception) -> Phrase:
    """msgspec names the field last, as `line` or `$.line`."""
    field = re.search(r"(?:field `|`\$\.)([^`]*)`$", str(error))
    return Untranslated(
        error, TEXT("refused.see-field", field=field[1]) if field else TEXT("refused.no-json")
    )


class Dispatcher:
    def __init__(self, referee: Referee, view: str = "full") -> None:
        self.referee = referee
        self.view = view
        self.words = Wording(referee.rules, lambda: self._session.last_state().combatants.names)
        self._session = Session(referee) if view == "full" else PlayersSession(referee)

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
            return self._refuse(Refused(TEXT("refused.bad-request", cause=_fault_in_request(error))))
        except Refused as refused:
            return self._refuse(refused)
        return self.handle(sent.line, language, request)

    def handle(self, line: str, language: str, request: Request = GAME_MASTER) -> Reply:
        """A line that is refused, or that the file cannot take, comes back as a reply too."""
        try:
            # No other thread comes between the line and its reply.
            with minding_descriptors(), self.referee.reading():
                done = self._session.submit(line, request)
                if isinstance(done, Recorded):
                    reply = self._recorded(done)
                elif done.kind not in _FORECASTS:
                    reply = self._answer(done, request, language)
            if isinstance(done, Query) and done.kind in _FORECASTS:
                reply = self._forecast(done, request, language)
        except AsaltoError as error:
            reply = self._refuse(error)
        diagnostics.note(
            "line", status=reply.status, step=reply.step, code=reply.refusal and reply.refusal.code
        )
        return reply

    def _refuse(self, error: AsaltoError) -> Reply:
        with suppress(AsaltoError), self.referee.reading():
            timeline = self._session.timeline()
            return Reply(timeline.state.copy(), refusal=error, disputes=timeline.disputes)
        return Reply(self._session.last_state().copy(), refusal=error)  # the file cannot even be read

    @minding_descriptors()
    def _forecast(self, query: Query, request: Request, language: str) -> Reply:
        """It shows secrets. It also runs the rules, maybe for seconds, so another referee does the work."""
        if self.view != "full" or request.acting_as is not None:
            raise refusal("game-master-only")
        with closing(self.referee.reopened()) as referee:
            referee.require_playable()
            return Dispatcher(referee)._answer(query, request, language)

    def _answer(self, query: Query, request: Request, language: str) -> Reply:
        timeline, answer = self._session.timeline(), QueryResult()
        if query.kind != "nothing":
            context = QueryContext(query, request, self.referee, timeline, self.words, language)
            answer = import_module(f"{__package__}.queries.{query.kind}").answer(context)
        return Reply(timeline.state.copy(), answer.rows, result=answer.result, disputes=timeline.disputes)

    def _recorded(self, recorded: Recorded) -> Reply:
        timeline, view = self._session.timeline(), self._session.view
        steps, decision = view.shown_for(recorded.steps), recorded.decision
        known = decision if self.view == "full" else None
        rows, report = tell_line(timeline.history, steps, self.words, known) if steps else ([], None)
        step, seal = _step_of(steps), seal_for(view, steps)
        return Reply(
            timeline.state.copy(),
            [*rows, *_remarks(decision, step, seal)],
            step,
            [line for step in steps for line in step.json_lines()],
            result=report,
            seal=seal,
            duplicate=decision is None,
            first_step=steps[0].number if steps else None,
            disputes=timeline.disputes,
            remarks=decision.all_remarks() if decision else (),
        )


def _step_of(steps: list[Step]) -> int | None:
    """A line's own step. In the players' view, one that was held back may come before it."""
    numbers = [step.number for step in steps if step.kind == "revision"]
    numbers = numbers or [step.number for step in steps if step.kind not in ASIDES]
    numbers = numbers or [step.number for step in steps if step.kind == "dispute"]
    return numbers[-1] if numbers else None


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
