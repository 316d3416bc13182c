"""Copying a fight from any store to any other. Its keys never go with it."""

from contextlib import closing
from itertools import islice

from .log import Log
from .places import Place
from .rows import PAGE


def back_up(source: Place, target: Place) -> int:
    """The fight as it stands, also while others write. Returns the number of its steps."""
    source.open().close()  # what no command would open is not copied; other damage is, for the audit to find
    with closing(source.open(verify=False)) as log, target.create() as copy, copy.writing():
        steps = log.steps()
        while page := list(islice(steps, PAGE)):
            copy.append(page)
        _copy_caches(log, copy)
        copy_seeds(log, copy)
        copy_images(log, copy)
        return copy.length()


def _copy_caches(source: Log, target: Log) -> None:
    kept = source.belongings()
    for step in kept.snapshots:
        if step <= target.length() and (snapshot := source.snapshot(step)):
            target.keep_snapshot(step, snapshot)
    for key in kept.view_parts:
        if part := source.view_part(key):
            target.keep_view_parts({key: part})


def copy_seeds(source: Log, target: Log) -> None:
    for commitment in source.belongings().seeds:
        if seed := source.seed(commitment):
            target.keep_seed(commitment, seed)


def copy_images(source: Log, target: Log) -> None:
    for digest in source.belongings().images:
        if image := source.image(digest):
            target.keep_image(digest, image)
