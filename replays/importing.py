"""A fight file from a whole export."""

from pathlib import Path

from ..engine.errors import input_error
from ..events import LogError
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
                    try:
                        timeline.record(steps)
                    except LogError as error:
                        if error.code not in ("damaged-step", "no-such-step", "out-of-order", "damaged"):
                            raise
                        raise Broken("senseless", steps[0].number, line) from error
        except Broken as broken:
            facts = {"line": broken.line, "step": broken.step, "cause": broken.message}
            raise input_error("broken-stream", path=stream, **facts) from None
        return timeline.newest.seq if timeline.newest else 0
