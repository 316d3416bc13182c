"""All that is served to one audience. It holds that audience's view, and has no other way to the fight."""

import re
from collections.abc import Container, Sequence
from typing import Any

from msgspec import Raw

from ...engine.views import PlayersView, View, seal_for
from ...events import Revised
from ...events.chain import Step
from ...projections.fold import FightState
from ...projections.history import History, opener
from ...projections.timeline import Timeline
from ...replays.narration.explanation import explanation
from ...replays.narration.phrases import Wording
from ...replays.sources import rules_of
from ..service.wire import state_json
from .entries import Entry, entry_of, revision_entry, revisions_between, rows_of
from .outline import Outline
from .pictures import ImageStore, Pictures
from .scenes import Frame, FrameBuilder
from .steps import PastStep

_FIRST_POINTS = 128


class Viewpoint:
    """One thread uses it at a time."""

    def __init__(
        self, view: View, players: "Viewpoint | None" = None, images: ImageStore | None = None
    ) -> None:
        """The game master's takes seals and colours from the `players`, so that all screens agree.

        `images` has the pictures, where the view keeps none.
        """
        self._players = players
        self._timeline = timeline = Timeline(view.log)
        self._view, self._log = view, view.log
        self._history = History(view.log)
        self._outline = Outline(self._history)
        self._pictures = Pictures(view.log, images or view.log.image)
        self.words = Wording(rules_of(view.log), lambda: timeline.state.combatants)

    def state(self) -> FightState:
        return self._history.state_at(self._history.cursor_after(self._refresh()).head)

    def state_json(self, language: str) -> dict[str, Any]:
        return state_json(self.state(), language)

    def bookmark(self) -> str:
        return self._bookmark_at(self._refresh())

    def opening(self) -> str:
        return self._bookmark_at(1)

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
        disputes = [(each.target, self.words.dispute(each).say(language)) for each in self._timeline.disputes]
        frame.reminders += [told for _, told in disputes]
        return {
            "seq": self._log.step(newest).seq,
            "bookmark": self._bookmark_at(newest),
            "keep": keep,
            "points": outline.points[keep:],
            "scene": frame,
            "sides": self.sides(),
            "revisions": revisions_between(self._log, cursor.head, newest + 1),
            "disputes": disputes,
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
        return [self._entry(self._log.step(number), language) for number in numbers]

    def explanation(self, step: int, language: str) -> dict[str, object]:
        self._refresh()
        rows = rows_of(explanation(self._history, step, self.words), language)
        return {"rows": rows, "players_step": self._other_number(step)}

    def past(self, step: int, language: str) -> PastStep:
        self._refresh()
        return PastStep(self._history, step, self.words, language)

    def sides(self) -> list[str]:
        """In the order that gives them their colours. A secret side must not shift the others'."""
        self._refresh()
        self._timeline.catch_up()
        known = self._players.sides() if self._players else []
        combatants = self._timeline.state.combatants
        # Not as `sides` has them: in the players' view a side leaves and joins again as it becomes theirs.
        joined = [each.side for each in combatants.latest.values() if each.side in combatants.sides]
        return [*dict.fromkeys([*known, *joined, *combatants.sides])]

    def _entry(self, step: Step, language: str) -> Entry:
        if step.kind == "revision":
            seals = self._seals_taken_back(step.number)
            entry = revision_entry(self._log, step.number, self.words, language, seals)
        else:
            seal = self._players_view().seal_at(step) if self._players else seal_for(self._view, [step])
            entry = entry_of(self._log, step, self.words, language, seal)
        entry.players_step = self._other_number(step.number)
        return entry

    def _seals_taken_back(self, revision: int) -> list[str]:
        if self._players:
            theirs = self._players_view().number_of(revision)
            return self._players._seals_taken_back(theirs) if theirs else []
        steps = map(self._log.step, opener(self._log.step(revision), Revised).retracts)
        return [*dict.fromkeys(filter(None, (seal_for(self._view, [step]) for step in steps)))]

    def _other_number(self, step: int) -> int | None:
        """The players' for a step, if they have another."""
        theirs = self._players_view().number_of(step) if self._players else None
        return None if theirs == step else theirs

    def _players_view(self) -> PlayersView:
        view = self._players and self._players._view
        assert isinstance(view, PlayersView)
        view.refresh()
        return view

    def _bookmark_at(self, step: int) -> str:
        return f"{step}_{self._log.step(step).hash[:16]}"

    def _state_after(self, step: int) -> FightState:
        self._refresh()
        return self._history.state_at(self._history.cursor_as_of(step).head)

    def _refresh(self) -> int:
        self._view.refresh()
        return self._log.length()
