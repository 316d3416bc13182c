"""A new fight from a whole export or from another fight, with every step checked on the way."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from ..engine.errors import input_error
from ..engine.views import keep_view
from ..events import AsaltoError, LogError
from ..events.chain import Step
from ..events.store.copying import copy_images, copy_seeds
from ..events.store.log import Log
from ..events.store.places import Place, locate
from ..projections.timeline import Timeline
from .sources import is_fight_file
from .stream import Broken, lines_of_export, lines_of_log
from .texts import TEXT


def import_file(source: Path, fight: Place) -> int:
    """From an export or a fight file. Returns the number of events. Only a sound source makes a fight."""
    if source.is_file() and is_fight_file(source):
        return _copy(locate(source), fight, with_seeds=True)
    try:
        with fight.create() as log:
            return _record(lines_of_export(source), log)
    except Broken as broken:
        raise input_error(
            "broken-stream", path=source, line=broken.line, step=broken.step, cause=broken.message
        ) from None


def copy_with_new_seed(source: Place, target: Place) -> None:
    """The same history and images, with other dice to come.

    The copy is not given the unrevealed seed, so its next line commits to a new one, as after an import.
    Nor can it reveal that seed, which would give away the dice of the original.
    """
    _copy(source, target, with_seeds=False)


def _copy(source: Place, target: Place, with_seeds: bool) -> int:
    try:
        with closing(source.open(verify=False)) as original, target.create() as log:
            events = _record(((None, steps) for steps in lines_of_log(original)), log)
            with log.writing():
                copy_images(original, log)
                if with_seeds:
                    copy_seeds(original, log)
            return events
    except Broken as broken:
        raise AsaltoError(
            TEXT("import.broken-fight", path=source, step=broken.step, cause=broken.message)
        ) from None


def _record(lines: Iterable[tuple[int | None, list[Step]]], log: Log) -> int:
    """Steps that do not fit together are the source's fault. A full disk, say, is not."""
    timeline = Timeline(log)
    with timeline.writing():
        for line, steps in lines:
            try:
                timeline.record(steps)
            except LogError as error:
                if error.code in ("damaged-step", "no-such-step", "out-of-order", "damaged"):
                    raise Broken("senseless", steps[0].number, line) from error
                raise
    keep_view(log)
    return timeline.newest.seq if timeline.newest else 0
