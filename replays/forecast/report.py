"""What a simulation found, in the shape of `asalto simulate --json`."""

from msgspec import Struct

from ...projections.fold import FightState
from .intervals import wilson
from .simulation import Simulation, Tally


class Share(Struct, frozen=True):
    """The runs that ended in one way. `interval` holds the true chance with 95% confidence."""

    runs: int
    chance: float
    interval: tuple[float, float]
    first_run: int | None


class Fate(Struct, frozen=True):
    """The chances are null for one whose hit points are not known."""

    side: str
    down: float | None
    dead: float | None


class Report(Struct, frozen=True):
    title: str
    rules: str
    seed: str
    runs: int
    max_rounds: int
    turns: int
    wins: dict[str, Share]
    undecided: Share
    rounds: dict[int, int]
    mean_rounds: float
    combatants: dict[str, Fate]
    any_death: dict[str, float]  # by side, the chance that at least one of it dies


def report_of(simulation: Simulation, opening: FightState, tally: Tally) -> Report:
    def share(winner: str | None) -> Share:
        count = tally.wins[winner]
        return Share(count, count / tally.runs, wilson(count, tally.runs), tally.first_run.get(winner))

    def fate(name: str, side: str) -> Fate:
        if opening.health.hp[name] is None and not tally.down[name]:
            return Fate(side, None, None)
        return Fate(side, tally.down[name] / tally.runs, tally.dead[name] / tally.runs)

    return Report(
        title=opening.setting.title,
        rules=opening.setting.rules,
        seed=simulation.seed.encode(errors="replace").decode(),
        runs=tally.runs,
        max_rounds=simulation.max_rounds,
        turns=tally.turns,
        wins={side: share(side) for side in opening.combatants.sides},
        undecided=share(None),
        rounds=dict(sorted(tally.rounds.items())),
        mean_rounds=sum(rounds * runs for rounds, runs in tally.rounds.items()) / tally.runs,
        combatants={name: fate(name, side) for name, side in opening.combatants.side_of.items()},
        any_death={side: tally.bereaved[side] / tally.runs for side in opening.combatants.sides},
    )
