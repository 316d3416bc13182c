"""Seeded random fights."""

from collections.abc import Iterator, Mapping
from os import PathLike

from ...engine import Encounter, InputError, Outcome, Refused
from .checking import require
from .lines import LineMaker, Samples


def random_fight(
    scenario: str | PathLike[str] | Mapping[str, object],
    seed: int,
    *,
    lines: int = 150,
    samples: Samples | None = None,
) -> Encounter:
    """A fight in memory, after so many random lines. `samples` has words for the game's own slots."""
    fight = Encounter.create(scenario, seed=str(seed))
    for _ in play_randomly(LineMaker(fight, seed, samples=samples), lines):
        pass
    return fight


def play_randomly(maker: LineMaker, lines: int) -> Iterator[tuple[str, Outcome | Refused]]:
    """Yields each line with what came of it. No line may break the game, nor a refusal change anything."""
    fight = maker.fight
    for _ in range(lines):
        line = maker.line()
        try:
            outcome = fight.do(line)
        except Refused as refused:
            require(refused.code != "endless-rules", f"{line}: {refused}")
            require(fight.state == maker.state, f"{line}: it was refused, and yet changed the fight")
            yield line, refused
        except InputError as failure:
            raise AssertionError(f"{line}: {failure}") from failure
        else:
            maker.steps += sorted({event.step for event in outcome.events})
            yield line, outcome
