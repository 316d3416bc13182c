"""All that is served to one audience. It holds that audience's view, and has no other way to the fight."""

from collections.abc import Callable, Container, Sequence
from functools import lru_cache
from threading import Lock
from typing import Any

from msgspec import Raw

from ...engine.dice import rolls_in
from ...engine.language import with_dice_in_force
from ...engine.views import PlayersView, View, seal_for
from ...events.chain import Step
from ...events.store.log import steps_after_seq
from ...projections.fold import FightState
from ...projections.history import History
from ...projections.timeline import Timeline
from ...replays.narration.phrases import Wording
from ...replays.sources import rules_of
from ..service.wire import state_json
from .entries import Entry, entry_of
from .outline import Outline
from .pictures import ImageStore, Pictures
from .scenes import Frame, FrameBuilder

_STEPS_A_BATCH = 64


class Viewpoint:
    """Threads may share one. Each call reads what it needs at once, and so keeps no writer waiting."""

    def __init__(
        self,
        view: View,
        seal_at: Callable[[Step], str | None] | None = None,
        images: ImageStore | None = None,
    ) -> None:
        """`seal_at` gives a step's seal, and `images` the pictures, where those are not the view's own."""
        self._seal_at = seal_at or (lambda step: seal_for(view, [step]))
        self._timeline = Timeline(view.log)
        self._view, self._log = view, view.log
        self._history = History(view.log)
        self._outline = Outline(self._history)
        self._pictures = Pictures(view.log, images or view.log.image)
        self._lock = Lock()
        self._messages = lru_cache(maxsize=4 * _STEPS_A_BATCH)(self._messages_of)  # read once for all readers
        self.words = Wording(rules_of(view.log), lambda: self._timeline.state.combatants.names)

    def refresh(self) -> int:
        """The number of the newest step."""
        with self._lock:
            return self._refresh()

    def state(self) -> FightState:
        with self._lock:
            return self._history.state_at(self._history.cursor_after(self._refresh()).head)

    def state_json(self, language: str) -> dict[str, Any]:
        return state_json(self.state(), language)

    def news(self, known_head: int, language: str) -> dict[str, object]:
        """The present scene, and what an outline that ends at `known_head` must drop and add."""
        with self._lock:
            newest = self._refresh()
            cursor = self._history.cursor_after(newest)
            self._outline.move_to(cursor.head)
            keep = self._outline.shared_with(known_head) if known_head <= newest else 0
            self._timeline.catch_up()
            frame = FrameBuilder(self.words, language).frame(self._outline.state)
            frame.reminders += [self.words.dispute(each).say(language) for each in self._timeline.disputes]
            return {
                "seq": self._log.step(newest).seq,
                "keep": keep,
                "points": self._outline.points[keep:],
                "scene": frame,
                "undoable": cursor.position > 1,
                "redoable": cursor.redoable is not None,
            }

    def frame(self, step: int, language: str) -> Frame:
        return FrameBuilder(self.words, language).frame(self._state_after(step))

    def map_parts(self, step: int, names: Container[str], language: str) -> dict[str, Raw]:
        parts = FrameBuilder(self.words, language).map_parts(self._state_after(step))
        return {name: part.json for name, part in parts.items() if name in names}

    def picture(self, digest: str) -> bytes | None:
        with self._lock:
            self._refresh()
            return self._pictures.get(digest)

    def entries(self, numbers: Sequence[int], language: str) -> list[Entry]:
        with self._lock:
            self._refresh()
            steps = [self._log.step(number) for number in numbers]
            seals = list(map(self._seal_at, steps))
        return [entry_of(step, self.words, language, seal) for step, seal in zip(steps, seals, strict=True)]

    def typed(self, step: int) -> str:
        """The line of the declaration that a step makes or answers, with the dice in force."""
        with self._lock:
            self._refresh()
            declared = self._history.declaration_of(self._log.step(step))
            return with_dice_in_force(
                declared, rolls_in(self._log.step(declared.step).events()), self.words.rules
            )

    def seal_for_master(self, step: Step) -> str | None:
        """Of the players' viewpoint: the seal that they are shown for one of the fight's own steps."""
        with self._lock:
            assert isinstance(self._view, PlayersView)
            self._refresh()
            return self._view.seal_at(step)

    def steps_until(self, seq: int) -> int:
        """How many steps hold no event later than `seq`."""
        with self._lock:
            newest = self._refresh()
            first = next(steps_after_seq(self._log, seq), None)
            return first.number - 1 if first else newest

    def messages(self, after_step: int, newest: int, after_seq: int) -> tuple[bytes, int]:
        """The next batch of server-sent events, and the last step in it."""
        numbers = range(after_step + 1, min(newest, after_step + _STEPS_A_BATCH) + 1)
        with self._lock:
            batch = [text for number in numbers for seq, text in self._messages(number) if seq > after_seq]
        return b"".join(batch), numbers[-1]

    def _state_after(self, step: int) -> FightState:
        with self._lock:
            self._refresh()
            return self._history.state_at(self._history.cursor_as_of(step).head)

    def _refresh(self) -> int:
        self._view.refresh()
        return self._log.length()

    def _messages_of(self, number: int) -> list[tuple[int, bytes]]:
        step = self._log.step(number)
        lines = step.json_lines()
        numbered = enumerate(lines, step.seq - len(lines) + 1)
        return [(seq, b"id: %d\ndata: %s\n\n" % (seq, line)) for seq, line in numbered]
