"""Getting at the log of a fight that a caller names."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeAlias

from ..engine import Encounter, games
from ..engine.encounter import FilePath, referee_of
from ..engine.rules.ruleset import Ruleset
from ..engine.steps.seeds import opening_of
from ..events.store.files import open_log
from ..events.store.log import Log

Fight: TypeAlias = Encounter | FilePath


@contextmanager
def log_of(fight: Fight) -> Iterator[Log]:
    if isinstance(fight, Encounter):
        with referee_of(fight).reading() as timeline:
            yield timeline.log
    else:
        with closing(open_log(Path(fight))) as log:
            yield log


def rules_of(log: Log) -> Ruleset:
    return games.load(opening_of(log).rules)
