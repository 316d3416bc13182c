"""Getting at the log of a fight that a caller names."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeAlias

from ..engine import Encounter, registry
from ..engine.decide import opening_of
from ..engine.encounter import referee_of
from ..engine.rules import Ruleset
from ..events import LogError
from ..events.errors import minding_descriptors
from ..events.store.log import Log
from ..events.store.places import FilePath, Place, locate

Fight: TypeAlias = Encounter | FilePath


@contextmanager
def log_of(fight: Fight | Place, checked: bool = True) -> Iterator[Log]:
    """Unless `checked`, a file hands out its steps without checking their hashes."""
    if isinstance(fight, Encounter):
        with referee_of(fight).reading() as timeline:
            yield timeline.log
    else:
        with minding_descriptors(), closing(locate(fight).open(verify=checked)) as log:
            yield log


def rules_of(log: Log) -> Ruleset:
    """For putting a fight into words, which can be done without its game."""
    opened = opening_of(log)
    return registry.load_for_reading(opened.rules, opened.unit)


@minding_descriptors()
def is_fight_file(path: Path) -> bool:
    """As against an export. It asks SQLite: closing a handle of our own would drop the process's locks."""
    try:
        locate(path).open(verify=False).close()
    except LogError as error:
        if error.code == "foreign" and path.suffix.lower() != ".asalto":
            return False
        raise
    return True
