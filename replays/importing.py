"""A fight file from a whole export."""

from pathlib import Path

from ..engine.errors import input_error
from ..events import LogError
from ..events.chain import Step
from ..events.store.files import new_log
from ..projections.timeline import Timeline
from .stream import Broken, lines_of_export


def import_stream(stream: Path, fight: Path) -> int:
    """Returns the number of events. The file appears only if the whole stream is sound."""
    with new_log(fight) as log:
        timeline = Timeline(log)
        try:
            with timeline.writing():
                for line, steps in lines_of_export(stream):
                    _record(timeline, steps, line)
        except Broken as broken:
            raise input_error(
                "broken-stream", path=stream, line=broken.line, step=broken.step, cause=broken.message
            ) from None
        return timeline.newest.seq if timeline.newest else 0


def _record(timeline: Timeline, steps: list[Step], line: int) -> None:
    """Steps that do not fit together are the stream's fault. A full disk, say, is not."""
    try:
        timeline.record(steps)
    except LogError as error:
        if error.code in ("damaged-step", "no-such-step", "out-of-order", "damaged"):
            raise Broken("senseless", steps[0].number, line) from error
        raise
