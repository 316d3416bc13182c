"""What a correction would do: the table as it is, and as it would be."""

from msgspec import Struct

from ...engine.referee import Referee
from ...events import Revised
from ...projections.history import opener
from ...replays.comparison import Comparison
from ...replays.narration.changes import tell_line
from ...replays.narration.phrases import Wording
from .entries import rows_of
from .scenes import Frame, FrameBuilder


class Supposed(Struct):
    seq: int  # of the fight that it was worked out from
    certain: bool
    rows: list[tuple[str, str]]
    before: Frame
    after: Frame


def suppose(referee: Referee, line: str, language: str) -> Supposed:
    """Nothing is recorded. Raises Refused."""
    referee.require_playable()
    steps, decision = referee.suppose(line)
    timeline = referee.timeline
    words = Wording(referee.rules, lambda: timeline.state.combatants)
    rows, report = tell_line(timeline.history, steps, words, decision, supposed=True)
    assert report and timeline.newest
    revised = opener(next(step for step in steps if step.kind == "revision"), Revised)
    tables = Comparison(timeline.history, revised, steps)
    before, after = map(FrameBuilder(words, language).frame, (tables.before, tables.after))
    return Supposed(timeline.newest.seq, report["certain"], rows_of(rows, language), before, after)
