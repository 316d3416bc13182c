"""Read a line, send it to the dispatcher, show the reply; and meanwhile watch for other programs' lines."""

import asyncio
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app, run_in_terminal
from prompt_toolkit.formatted_text import StyleAndTextTuples

from ...engine.language import Completion, complete
from ...engine.requests import Request
from ...engine.views import open_view
from ...events import AsaltoError
from ...events.errors import RETRY_SECONDS
from ...events.store.log import in_lines, line_of
from ...events.text import Phrase, id_of
from ...projections.timeline import Timeline
from ...replays.narration.phrases import Told
from ..screens.last_area import last_area
from ..service.dispatch import Dispatcher
from ..service.replies import news_of
from ..texts import TEXT
from ..watching import changes_to
from . import bar
from .editing import LineCompleter, history_of, tab_key
from .palette import EDITOR_STYLE
from .transcript import Transcript


class Prompt:
    def __init__(self, dispatcher: Dispatcher, language: str) -> None:
        self._dispatcher, self._language, self._fight = dispatcher, language, dispatcher.referee.place
        self._view = open_view(dispatcher.referee.log, dispatcher.view)
        self._timeline = Timeline(self._view.log)
        self._told = self._timeline.next_step - 1  # the newest step that is on the screen
        self._transcript = Transcript(
            language, lambda: last_area(self._timeline.history, self._timeline.cursor.head)
        )
        # Nothing here needs the cursor's position, and a terminal that does not report it gets a warning.
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
        self._session: PromptSession[str] = PromptSession(
            self._message,
            placeholder=self._placeholder,
            completer=LineCompleter(self._complete),
            complete_while_typing=False,
            key_bindings=tab_key(),
            history=history_of(self._view.log),
            style=EDITOR_STYLE,
            enable_suspend=True,
        )

    def run(self, notes: Sequence[Phrase]) -> None:
        """Until Ctrl-D. Each line is on disk before its reply, so there is nothing to save."""
        self._greet(notes)
        with suppress(EOFError):
            while True:
                with suppress(KeyboardInterrupt):
                    self._take(self._session.prompt(pre_run=self._start_watching))
        self._say(TEXT("prompt.goodbye", path=self._fight), "faint")

    def _greet(self, notes: Sequence[Phrase]) -> None:
        setting = self._timeline.state.setting
        title = self._dispatcher.words.told(
            "opened", title=setting.title or Path(self._fight.name).name, rules=setting.rules
        )
        self._transcript.title(title)
        for note in [*notes, TEXT("prompt.keys")]:
            self._say(note, "faint")
        self._transcript.show(self._timeline.state)

    def _take(self, text: str) -> None:
        """Pasted lines are played in order, as far as the first that is refused."""
        lines = [line for line in text.split("\n") if line.strip()]
        if not lines:
            self._catch_up()
            self._transcript.show(self._timeline.state)
        for number, line in enumerate(lines, 1):
            if id_of(TEXT, "leave", line):
                raise EOFError
            if not self._play(line):
                if number < len(lines):
                    self._say(TEXT("prompt.paste-stopped", line=line, left=len(lines) - number), "refusal")
                return

    def _play(self, line: str) -> bool:
        reply = self._dispatcher.handle(line, self._language)
        if reply.step is not None and self._refresh():
            log = self._view.log
            own = line_of(log, log.step(reply.step))
            self._tell_others(until=min(own[0].number, reply.first_step or reply.step) - 1)
            self._told = max(self._told, own[-1].number)
        else:
            self._catch_up()
        if reply.refusal:
            self._transcript.say(reply.refusal.say(self._language), "refusal")
        self._transcript.tell(reply.rows, reply.state)
        return reply.refusal is None

    def _say(self, phrase: Phrase, role: str) -> None:
        self._transcript.say(phrase.say(self._language), role)

    # Other programs' lines

    def _start_watching(self) -> None:
        get_app().create_background_task(self._watch())

    async def _watch(self) -> None:
        with changes_to(self._fight) as changed:
            while await changed.wait():
                changed.clear()
                if not self._refresh():
                    await asyncio.sleep(RETRY_SECONDS)
                    changed.set()
                elif self._timeline.next_step - 1 > self._told:
                    await run_in_terminal(self._catch_up)

    def _refresh(self) -> bool:
        """False if the file cannot be read just now. If that lasts, the next line's refusal says why."""
        try:
            self._view.refresh()
            self._timeline.catch_up()
        except AsaltoError:
            return False
        return True

    def _catch_up(self) -> None:
        if self._refresh():
            self._tell_others(until=self._timeline.next_step - 1)

    def _tell_others(self, until: int) -> None:
        if until <= self._told:
            return
        after, self._told = self._told, until
        rows: list[Told] = []
        for line in in_lines(self._view.log.steps(after, until)):
            rows += news_of(line, self._view, self._timeline.history, self._dispatcher.words)
        self._say(TEXT("prompt.from-elsewhere"), "faint")
        self._transcript.tell(rows, self._timeline.state)

    # What the editor asks for

    def _complete(self, text: str) -> list[Completion]:
        referee = self._dispatcher.referee
        with suppress(AsaltoError), referee.reading():
            scope = referee.scope(Request(hides_secrets=self._dispatcher.view != "full"))
            return complete(text, scope, self._language)
        return []

    def _message(self) -> StyleAndTextTuples:
        facts = self._timeline.state, self._dispatcher.words, self._language, self._transcript.width
        lines = [
            *([] if get_app().is_done else bar.status_lines(*facts, self._timeline.disputes)),
            *bar.input_lines(*facts),
        ]
        fragments: StyleAndTextTuples = []
        for line in lines:
            fragments += [("", "\n"), *((f"class:{span.role}", span.text) for span in line)]
        return fragments[1:]

    def _placeholder(self) -> StyleAndTextTuples:
        hint = None if get_app().is_done else bar.hint(self._timeline.state)
        return [("class:hint", hint.say(self._language))] if hint else []
