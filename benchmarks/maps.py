"""What walls between cells cost."""

import random
from collections.abc import Iterator
from contextlib import suppress
from statistics import fmean

from attrs import evolve
from msgspec.structs import replace

from asalto.engine import Encounter, Refused
from asalto.engine.referee import Referee
from asalto.engine.scenarios import read_scenario
from asalto.events.vocabulary.base import Segment

from .fights import Workshop
from .timing import Row, Side, against, alternately, cpu_seconds

SIDE, SEGMENTS, CELL = 100, 3_000, 150
_STARTS = [(x, y) for x in range(15, 90, 8) for y in range(15, 90, 8)]


def walls(workshop: Workshop) -> Iterator[Row]:
    """Each line is played once, at a place of its own, so that nothing is remembered of that ground."""
    for work, line in (("A move of 30 ft", "move {ahead}"), ("A cone of 60 ft", "cast breath at {ahead}")):
        fights = _fight(SIDE, _scattered()), _fight(SIDE, ())
        times = []
        for x, y in _STARTS[: workshop.fewer(len(_STARTS))]:
            with suppress(Refused):  # the walls may close a cell in
                for fight in fights:
                    fight.do(f"place Ana {x},{y}")
                said = line.format(ahead=f"{x + 6},{y + 2}")
                times.append([cpu_seconds(fight.do, said) for fight in fights])
        walled, bare = map(fmean, zip(*times, strict=True))
        title = f"{work} on 100×100: {SEGMENTS:,} wall segments against none"
        yield Row(title, against(walled, bare), walled / bare, at_most=3)


def refused_move(workshop: Workshop) -> Iterator[Row]:
    """To a cell that is near, but behind a wall whose end is at the map's far edge."""

    def attempt(fight: Encounter) -> None:
        with suppress(Refused):
            fight.do("move 12,2")

    def behind_a_wall(side: int, others: tuple[Segment, ...] = ()) -> Side:
        fight = _fight(side, ((11 * CELL, 0, 11 * CELL, (side - 1) * CELL), *others), "encuentros")
        return lambda: cpu_seconds(attempt, fight)

    times = workshop.fewer(50)
    large, small = alternately(behind_a_wall(200), behind_a_wall(20), times=times)
    yield Row("A refused move: on 200×200 against 20×20", against(large, small), large / small, at_most=1.5)
    walled, bare = alternately(behind_a_wall(SIDE, _scattered()), behind_a_wall(SIDE), times=times)
    title = f"A refused move on 100×100: {SEGMENTS:,} more wall segments against none"
    yield Row(title, against(walled, bare), walled / bare, at_most=3)


def _scattered() -> tuple[Segment, ...]:
    """Half a cell long, at any angle, as the curved walls of a cave are exported."""
    chance = random.Random(1)
    starts = [(chance.randrange(SIDE * CELL), chance.randrange(SIDE * CELL)) for _ in range(SEGMENTS)]
    return tuple((x, y, x + chance.randint(-75, 75), y + chance.randint(-75, 75)) for x, y in starts)


def _fight(side: int, segments: tuple[Segment, ...], game: str = "generic") -> Encounter:
    raw = {
        "rules": game,
        "map": {"size": [side, side]},
        "powers": {"breath": {"area": "cone 60", "damage": "1d6"}},
        "combatants": [{"name": "Ana", "at": [10, 2], "powers": ["breath"]}],
    }
    scenario = read_scenario(raw, "benchmark")
    fight = Encounter(
        Referee.create(evolve(scenario, layout=replace(scenario.layout, walls=segments)), seed="bench")
    )
    fight.do("start")
    return fight
