"""A scenario played many times. Each run has its own seed, so it is the same on whichever core it falls."""

import os
import pickle
import signal
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import NamedTuple

from attrs import Factory, define, evolve

from ...engine.language import RosterPool, Scope, parse_declaration
from ...engine.rules import DEAD, play_turn, tactics_of
from ...engine.scenarios import Scenario, read_scenario
from ...events import Action, Declared
from .simulated_fight import SimulatedFight

_LARGEST_BATCH = 20
_BATCHES_A_JOB = 16  # enough that no core waits long for the last
_MOST_JOBS = 61  # Windows allows a pool no more


class Run(NamedTuple):
    number: int
    winner: str | None
    rounds: int
    turns: int
    down: tuple[str, ...]  # at any time
    dead: tuple[str, ...]  # when it stopped
    bereaved: frozenset[str]  # the sides of those


class Simulation:
    """What every run starts from. It keeps the scenario as plain data, which can go to another process."""

    def __init__(
        self, data: object, source: str, seed: str, max_rounds: int, arrivals: Iterable[Action] = ()
    ) -> None:
        self._data, self._source, self._arrivals = data, source, list(arrivals)
        self.seed, self.max_rounds = seed, max_rounds

    def __reduce__(self) -> tuple[Callable[[bytes], "Simulation"], tuple[bytes]]:
        return _received, (
            pickle.dumps((self._data, self._source, self.seed, self.max_rounds, self._arrivals)),
        )

    @cached_property
    def scenario(self) -> Scenario:
        """Without pictures, or real dice, which nobody is there to roll. Raises InputError."""
        scenario = read_scenario(self._data, self._source)
        return evolve(scenario, options={k: v for k, v in scenario.options.items() if k != "table_dice"})

    def open(self, number: int) -> SimulatedFight:
        fight = SimulatedFight(self.scenario, f"{self.seed}/{number}")
        fight.do(*self._arrivals)
        return fight

    def add(self, who: str, pool: RosterPool) -> None:
        """Every run will begin with the line `add WHO`. Raises Refused."""
        scope = Scope(self.open(1).state, self.scenario.rules, pool)
        self._arrivals.append(parse_declaration(f"add {who}", scope).action)

    def play(self, number: int) -> tuple[Run, SimulatedFight]:
        fight, turns = self.open(number), 0
        fight.do(Action("start"))
        for rounds in range(1, self.max_rounds + 1):  # noqa: B007
            began, health = len(fight.steps), dict(fight.state.health.hp)
            turns += _play_round(fight)
            if fight.state.setting.winner or (fight.state.health.hp == health and _is_idle(fight, began)):
                break
        if fight.state.setting.winner:
            tactics_of(fight).wind_up(fight)
        dead = tuple(name for name in fight.state.combatants.side_of if fight.has(name, DEAD))
        winner, down = fight.state.setting.winner, tuple(sorted(fight.fallen))
        return Run(number, winner, rounds, turns, down, dead, frozenset(map(fight.side, dead))), fight

    def play_batch(self, numbers: range) -> list[Run]:
        return [self.play(number)[0] for number in numbers]


@lru_cache(maxsize=1)
def _received(arguments: bytes) -> Simulation:
    """A process is sent the simulation with every batch, and should read its map file only once."""
    return Simulation(*pickle.loads(arguments))


def _play_round(fight: SimulatedFight) -> int:
    """Until the round ends or a side wins. Returns how many turns that took."""
    current, turns = fight.state.initiative.round, 0
    while fight.state.initiative.round == current and not fight.state.setting.winner:
        active = fight.state.initiative.active
        # A side that moves as a group has several turns open, and one `next` ends them all.
        for name in list(fight.state.budgets.left) or ([active] if active else []):
            if not fight.state.setting.winner:
                play_turn(fight, name)
                turns += 1
        if not fight.state.setting.winner:
            tactics_of(fight).between_turns(fight)
        if not fight.state.setting.winner:
            fight.do(Action("next", fight.state.initiative.active))
    return turns


def _is_idle(fight: SimulatedFight, since: int) -> bool:
    """Whether nobody did anything but end its turn, as when a wall parts the sides."""
    return all(
        isinstance(step[0], Declared) and step[0].action.verb == "next" for step in fight.steps[since:]
    )


@define
class Tally:
    """Sides that won count under their name, and undecided runs under None."""

    runs: int = 0
    turns: int = 0
    wins: Counter[str | None] = Factory(Counter)
    first_run: dict[str | None, int] = Factory(dict)  # that ended so
    rounds: Counter[int] = Factory(Counter)
    down: Counter[str] = Factory(Counter)
    dead: Counter[str] = Factory(Counter)
    bereaved: Counter[str] = Factory(Counter)

    def add(self, run: Run) -> None:
        self.runs += 1
        self.turns += run.turns
        self.wins[run.winner] += 1
        self.first_run.setdefault(run.winner, run.number)
        self.rounds[run.rounds] += 1
        self.down.update(run.down)
        self.dead.update(run.dead)
        self.bereaved.update(run.bereaved)


def simulate(
    simulation: Simulation, runs: int, jobs: int, advance: Callable[[int], object] = lambda _: None
) -> Tally:
    """Plays runs 1 to `runs` in so many processes. `advance` hears how many more have been played."""
    size = max(1, min(_LARGEST_BATCH, runs // (jobs * _BATCHES_A_JOB)))
    batches = [range(first, min(first + size, runs + 1)) for first in range(1, runs + 1, size)]
    tally = Tally()
    with _mapper(min(jobs, len(batches), _MOST_JOBS)) as spread:
        for batch in spread(simulation.play_batch, batches):
            for run in batch:
                tally.add(run)
            advance(len(batch))
    return tally


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _mapper(jobs: int) -> Iterator[Callable[..., Iterator[list[Run]]]]:
    if jobs == 1:
        yield map
        return
    # Ctrl-C reaches every process. Only this one should take it, and drop the batches not yet begun.
    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)
