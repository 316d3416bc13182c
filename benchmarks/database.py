"""What a line costs on PostgreSQL, on a server that is started for the purpose."""

import runpy
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from asalto.engine import Encounter

from .fights import TIRELESS, Workshop, skirmish
from .lines import attack
from .peer import saver
from .timing import Row, against, alternately

_SUPPORT = runpy.run_path(str(Path(__file__).parent.parent / "tests" / "support" / "postgres.py"))

# Each of the other fights is a copy of the first one's rows.
_MULTIPLY = """
    INSERT INTO asalto.fights (name, game)
        SELECT 'other ' || number, game FROM asalto.fights, generate_series(2, {fights}) AS number;
    INSERT INTO asalto.steps
        SELECT id, step, kind, parent, line, seq, request, events, hash FROM asalto.fights, asalto.steps
        WHERE id > 1 ORDER BY step;
    INSERT INTO asalto.seeds SELECT id, commitment, seed FROM asalto.fights, asalto.seeds WHERE id > 1;
    ANALYZE; CHECKPOINT"""


def durable_line(workshop: Workshop) -> Iterator[Row]:
    if not _SUPPORT["programs"]():
        print("PostgreSQL is not installed, so it is not measured.", file=sys.stderr)
        return
    many = workshop.fewer(10_000)
    with (
        _SUPPORT["Postgres"](durable=True, folder=workshop.folder.parent) as server,
        closing(_among(10, server.new_database())) as few,
        closing(_among(many, server.new_database())) as crowd,
    ):
        events = few.do("force Red 2: attack Blue 2").events
        with saver(server.new_database(), events) as save:
            line, peer, crowded = alternately(
                lambda: attack(few), save, lambda: attack(crowd), times=workshop.fewer(1000)
            )
    work = "One durable attack on PostgreSQL"
    yield Row(
        f"{work}, against the peer's save of {len(events)} events",
        against(line, peer),
        line / peer,
        at_most=1,
    )
    yield Row(
        f"{work}: among {many:,} fights against 10", against(crowded, line), crowded / line, at_most=1.5
    )


def _among(fights: int, database: str) -> Encounter:
    fight = Encounter.create(skirmish("cobardes", 10, 20, TIRELESS), "measured", seed="bench", store=database)
    fight.do("start")
    for _ in range(6):
        attack(fight)
    _SUPPORT["sql"](database, _MULTIPLY.format(fights=fights))
    return fight
