"""What one line costs."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from asalto.engine import Encounter, registry
from asalto.engine.encounter import referee_of
from asalto.events.store.sqlite import SqliteLog
from asalto.projections import snapshots

from .fights import TIRELESS, Workshop, skirmish
from .timing import Row, Side, against, alternately, cpu_seconds, seconds

_DURABILITY = ("journal_mode", "synchronous", "fullfsync")


def durable_line(workshop: Workshop) -> Iterator[Row]:
    with (
        _started("cobardes", 10, 20, workshop.new_path()) as fight,
        closing(sqlite3.connect(workshop.new_path(".db"), isolation_level=None)) as bare,
    ):
        log = referee_of(fight).log
        assert isinstance(log, SqliteLog)
        for setting in _DURABILITY:
            bare.execute(f"PRAGMA {setting} = {log.connection.run(f'PRAGMA {setting}')[0][0]}")
        bare.execute("CREATE TABLE steps (step INTEGER PRIMARY KEY, events TEXT)")

        statements: list[str] = []
        log.connection.raw.set_trace_callback(statements.append)
        step = log.step(fight.do("force Red 2: attack Blue 2").step)
        log.connection.raw.set_trace_callback(None)

        line, commit = alternately(
            lambda: attack(fight),
            lambda: seconds(bare.execute, "INSERT INTO steps (events) VALUES (?)", (step.body,)),
            times=workshop.fewer(500),
        )
    commits = statements.count("COMMIT")
    yield Row(
        "One durable attack among 10, against a bare commit",
        f"{against(line, commit)}; {commits} commit",
        line / commit,
        at_most=round(max(2, 1 + 0.001 / commit), 2),
        sound=commits == 1,
    )


def attack_in_a_crowd(workshop: Workshop) -> Iterator[Row]:
    def attacks(fight: Encounter) -> Side:
        """The mean of enough of them to bear their share of the snapshots."""
        return lambda: sum(attack(fight) for _ in range(snapshots.EVERY)) / snapshots.EVERY

    for game in registry.names():
        with _started(game, 200, 100) as crowd, _started(game, 10, 20) as few:
            large, small = alternately(attacks(crowd), attacks(few), times=workshop.fewer(20))
        work = f"An attack in `{game}`: 200 on 100×100 against 10 on 20×20"
        yield Row(work, against(large, small), large / small, at_most=5)


def plain_attack(game: str) -> Side:
    """The unit of the other lines' cost: an attack among 10, in memory, in CPU time."""
    fight = _started(game, 10, 20)
    return lambda: median(attack(fight, cpu_seconds) for _ in range(snapshots.EVERY))


def _started(game: str, combatants: int, side: int, path: Path | None = None) -> Encounter:
    fight = Encounter.create(skirmish(game, combatants, side, TIRELESS), path, seed="bench")
    fight.do("start")
    return fight


def attack(fight: Encounter, timed: Callable[..., float] = seconds) -> float:
    """Times the active combatant's attack on its opposite number, and then passes the turn."""
    table = referee_of(fight).timeline.state
    name = table.initiative.active or ""
    colour, number = name.split()
    for weapon, rounds in table.gear.ammo[name].items():
        if not rounds:
            fight.do(f"set {name} ammo.{weapon} 6")
    took = timed(fight.do, f"attack {'Blue' if colour == 'Red' else 'Red'} {number}")
    if asked := referee_of(fight).timeline.state.pending.question:
        fight.do(asked.options[0])
    fight.do("next")
    fight.do("note with a third line, snapshots fall on attacks in due proportion")
    return took
