"""The largest fights that are allowed: how their cost grows, and how long one line holds the lock."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import product
from statistics import median

from attrs import evolve
from msgspec.structs import replace

from asalto.engine import Encounter, Refused, limits, registry
from asalto.engine.referee import Referee
from asalto.engine.scenarios import read_scenario
from asalto.engine.space.grid import CELL
from asalto.engine.space.tilings import grid_of
from asalto.events.vocabulary.base import Segment
from asalto.replays.forecast.simulation import Simulation

from .fights import TIRELESS, Workshop, skirmish
from .lines import plain_attack
from .timing import Row, against, alternately, cpu_seconds, duration

SIDE = 200
BLAST = {"blast": {"area": "sphere 18", "range": 300, "damage": "2d6", "save": "dex 12", "half": True}}
_OPEN = ["." * SIDE] * SIDE
# Passages one cell wide, joined at the map's west edge.
_CORRIDORS = ["." * SIDE, "." + "#" * (SIDE - 1)] * (SIDE // 2)
# A short wall at every third corner, which leaves no square of four cells clear.
_PILLARS = tuple((x, y - 40, x, y + 40) for x, y in product(range(0, SIDE * CELL, 3 * CELL), repeat=2))


def growth(workshop: Workshop) -> Iterator[Row]:
    many = workshop.fewer(limits.COMBATANTS)
    for game in registry.names():
        for work, side in (
            ("`add xN` on open ground", partial(_adding, game, _OPEN)),
            ("`add xN` in corridors", partial(_adding, game, _CORRIDORS)),
            ("`start`", partial(_starting, game)),
            ("A simulated round", partial(_simulating, game)),
        ):
            large, small = alternately(
                partial(side, many), partial(side, many // 10), times=workshop.fewer(3)
            )
            title = f"{work} in `{game}`: 1,000 against 100 combatants"
            yield Row(title, against(large, small), large / small, at_most=15)


def longest_lines(workshop: Workshop) -> Iterator[Row]:
    many = workshop.fewer(limits.COMBATANTS)
    for game in registry.names():
        attack = plain_attack(game)
        rounds = [{"attack": attack(), **_each_line(game, many)} for _ in range(workshop.fewer(3))]
        spans = {work: median(each[work] for each in rounds) for work in rounds[0]}
        plain = spans.pop("attack")
        for work, span in spans.items():
            title = f"{work} in `{game}`, among 1,000 on 200×200, in plain attacks"
            yield Row(title, f"{duration(span)} against {duration(plain)}", span / plain, at_most=1000)


def _each_line(game: str, combatants: int) -> dict[str, float]:
    with Encounter.create(_battle(game, combatants), seed="bench") as fight:
        spans = {"`add x1000`": _adding(game, _OPEN, combatants), "`start`": cpu_seconds(fight.do, "start")}
        fight.do("place Blue 2 198,198")
        for work, line in (
            ("`move`", "force Red 1: move 1,4"),
            ("`move towards` from afar", "force Red 1: move towards Blue 2"),
            ("An area", "force Red 2: cast blast at 60,12"),
            ("`next`", "next"),
        ):
            spans[work] = cpu_seconds(fight.do, line)
            while asked := fight.state.question:
                spans[work] += cpu_seconds(fight.do, asked.options[0])
        spans["A far `move`, made or refused"] = cpu_seconds(_try, fight, "move 199,199")
    with _empty(game, _OPEN) as fight:
        fight.do(f"add Orc x{combatants // 2} side orcs")
        fight.do(f"add Elf x{combatants // 2} side elves")
        spans["`start` after `add`"] = cpu_seconds(fight.do, "start")
    with _empty(game, _OPEN, _PILLARS) as fight:
        spans["A first `add` among 4,489 walls"] = cpu_seconds(fight.do, "add Orc")
    with _empty(game, _OPEN, _PILLARS) as fight:
        fight.do("option footprints yes")
        spans["A first `add`, of one who fits nowhere for 4,489 walls,"] = cpu_seconds(
            _try, fight, "add Titan size gargantuan"
        )
    return spans


def _try(fight: Encounter, line: str) -> None:
    with suppress(Refused):
        fight.do(line)


def _battle(game: str, combatants: int) -> dict[str, object]:
    return skirmish(game, combatants, SIDE, TIRELESS, powers=["blast"]) | {"powers": BLAST}


def _empty(game: str, rows: list[str], walls: tuple[Segment, ...] = ()) -> Encounter:
    """Nothing is remembered of its ground."""
    grid_of.cache_clear()
    scenario = read_scenario({"rules": game, "map": {"rows": "\n".join(rows)}}, "benchmark")
    return Encounter(
        Referee.create(evolve(scenario, layout=replace(scenario.layout, walls=walls)), seed="bench")
    )


def _adding(game: str, rows: list[str], combatants: int) -> float:
    with _empty(game, rows) as fight:
        return cpu_seconds(fight.do, f"add Orc x{combatants} hp 10")


def _starting(game: str, combatants: int) -> float:
    with Encounter.create(_battle(game, combatants), seed="bench") as fight:
        return cpu_seconds(fight.do, "start")


def _simulating(game: str, combatants: int) -> float:
    """With the opening and `start`."""
    simulation = Simulation(skirmish(game, combatants, SIDE, TIRELESS), "skirmish", "bench", max_rounds=1)
    simulation.open(1)  # reads the scenario
    return cpu_seconds(simulation.play, 1)
