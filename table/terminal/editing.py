"""The line editor's completion and history."""

from collections.abc import Callable, Iterator
from itertools import groupby

from prompt_toolkit.buffer import CompletionState
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from ...engine.language import Completion as LineCompletion
from ...events import Answered, Declared, Revised
from ...events.store.log import Log
from ..screens.spans import clipped, one_line

_STEPS_RECALLED = 500
_LONGEST_ENTRY = 36


class LineCompleter(Completer):
    def __init__(self, complete: Callable[[str], list[LineCompletion]]) -> None:
        self._complete = complete

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.current_line_before_cursor
        for found in self._complete(typed):
            shown = one_line(found.text)
            yield Completion(
                shown.partition("\ufffd")[0],  # a name's beginning will do, where the rest cannot be shown
                found.start - len(typed),
                display=clipped(shown, _LONGEST_ENTRY),
                display_meta=clipped(one_line(found.hint), _LONGEST_ENTRY),
            )


def tab_key() -> KeyBindings:
    """Tab puts in the likeliest word at once, so an Enter right behind it sends the completed line."""
    keys = KeyBindings()

    @keys.add("tab")
    def _(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if buffer.complete_state:
            buffer.complete_next()
            return
        found = list(
            buffer.completer.get_completions(buffer.document, CompleteEvent(completion_requested=True))
        )
        if len(found) == 1:
            buffer.apply_completion(found[0])
            buffer.insert_text(" ")
        elif found:
            buffer.complete_state = CompletionState(buffer.document, found)
            buffer.go_to_completion(0)

    return keys


def history_of(log: Log) -> InMemoryHistory:
    """The fight's own typed lines, so that history needs no file and goes wherever the fight does."""
    typed: dict[int, str] = {}
    for step in log.steps(after=max(0, log.length() - _STEPS_RECALLED)):
        opener = step.events()[0]
        # A correction plays later lines again, which nobody typed twice.
        if isinstance(opener, Declared | Answered | Revised) and step.line not in typed:
            typed[step.line] = one_line(opener.text)
    return InMemoryHistory([text for text, _ in groupby(typed.values()) if text])
