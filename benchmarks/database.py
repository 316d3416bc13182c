"""What a line costs on PostgreSQL, on a server that is started for the purpose."""

from collections.abc import Iterator
from contextlib import closing

from asalto.engine import Encounter

from .fights import TIRELESS, Workshop, skirmish
from .lines import attack
from .peer import saver
from .servers import POSTGRES, has_postgres
from .timing import Row, against, alternately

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
    if not has_postgres():
        return
    many = workshop.fewer(10_000)
    with (
        POSTGRES["Postgres"](durable=True, folder=workshop.folder.parent) as server,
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
    POSTGRES["sql"](database, _MULTIPLY.format(fights=fights))
    return fight
