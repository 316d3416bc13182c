"""All that is served to one audience. It holds that audience's view, and has no other way to the fight."""

import re
from collections.abc import Callable, Container, Sequence
from typing import Any

from msgspec import Raw

from ...engine.dice import rolls_in
from ...engine.language import with_dice_in_force
from ...engine.views import PlayersView, View, seal_for
from ...events.chain import Step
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

_FIRST_POINTS = 128


class Viewpoint:
    """One thread uses it at a time."""

    def __init__(
        self,
        view: View,
        seal_at: Callable[[Step], str | None] | None = None,
        images: ImageStore | None = None,
    ) -> None:
        """`seal_at` gives a step's seal, and `images` the pictures, where those are not the view's own."""
        self._seal_at = seal_at or (lambda step: seal_for(view, [step]))
        self._timeline = timeline = Timeline(view.log)
        self._view, self._log = view, view.log
        self._history = History(view.log)
        self._outline = Outline(self._history)
        self._pictures = Pictures(view.log, images or view.log.image)
        self.words = Wording(rules_of(view.log), lambda: timeline.state.combatants.names)

    def state(self) -> FightState:
        return self._history.state_at(self._history.cursor_after(self._refresh()).head)

    def state_json(self, language: str) -> dict[str, Any]:
        return state_json(self.state(), language)

    def bookmark(self) -> str:
        return self._bookmark_at(self._refresh())

    def has_bookmark(self, bookmark: str) -> bool:
        """Whether a page that has read so far was reading this very log, from whichever host."""
        found = re.fullmatch(r"([1-9][0-9]{0,17})_\w+", bookmark)
        step = int(found[1]) if found else 0
        return 0 < step <= self._refresh() and self._bookmark_at(step) == bookmark

    def news(self, known_head: int, language: str) -> dict[str, object]:
        """The present scene, and what an outline that ends at `known_head` must drop and add."""
        return self._news(self._outline, self._refresh(), known_head, language)

    def first_news(self, language: str) -> dict[str, object]:
        """Enough for a first paint, however long the fight is: the outline has only its last points."""
        newest, outline = self._refresh(), Outline(self._history)
        outline.begin_near(self._history.cursor_after(newest).head, _FIRST_POINTS)
        return self._news(outline, newest, 0, language)

    def _news(self, outline: Outline, newest: int, known_head: int, language: str) -> dict[str, object]:
        cursor = self._history.cursor_after(newest)
        outline.move_to(cursor.head)
        keep = outline.shared_with(known_head) if known_head <= newest else 0
        self._timeline.catch_up()
        frame = FrameBuilder(self.words, language).frame(outline.state)
        frame.reminders += [self.words.dispute(each).say(language) for each in self._timeline.disputes]
        return {
            "seq": self._log.step(newest).seq,
            "bookmark": self._bookmark_at(newest),
            "keep": keep,
            "points": outline.points[keep:],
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
        return self._pictures.get(digest, self.state())

    def entries(self, numbers: Sequence[int], language: str) -> list[Entry]:
        self._refresh()
        steps = [self._log.step(number) for number in numbers]
        return [entry_of(step, self.words, language, self._seal_at(step)) for step in steps]

    def typed(self, step: int) -> str:
        """The line of the declaration that a step makes or answers, with the dice in force."""
        self._refresh()
        declared = self._history.declaration_of(self._log.step(step))
        return with_dice_in_force(
            declared, rolls_in(self._log.step(declared.step).events()), self.words.rules
        )

    def seal_for_master(self, step: Step) -> str | None:
        """Of the players' viewpoint: the seal that they are shown for one of the fight's own steps."""
        assert isinstance(self._view, PlayersView)
        self._refresh()
        return self._view.seal_at(step)

    def _bookmark_at(self, step: int) -> str:
        return f"{step}_{self._log.step(step).hash[:16]}"

    def _state_after(self, step: int) -> FightState:
        self._refresh()
        return self._history.state_at(self._history.cursor_as_of(step).head)

    def _refresh(self) -> int:
        self._view.refresh()
        return self._log.length()
