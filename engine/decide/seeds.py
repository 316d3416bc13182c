"""The dice seed's life: committed to before it is used, and revealed when the fight ends."""

from typing import NamedTuple

from ...events import FightOpened, SeedCommitted, SeedRevealed
from ...events.store.log import Log
from ...projections.history import opener
from ..dice.keyed import ALGORITHM, commitment_to, make_seed


class Seed(NamedTuple):
    value: bytes
    commitment: SeedCommitted | None  # the event to record first, if the seed is new

    def revealed(self) -> SeedRevealed:
        return SeedRevealed(commitment_to(self.value), self.value.hex())


def unrevealed_seed(log: Log, first_commitment: str) -> bytes | None:
    """None once it has been revealed, and in a fight imported without it."""
    commitment = first_commitment
    if numbers := log.numbers_of("seed"):
        newest = log.step(numbers[-1]).events()[0]
        if not isinstance(newest, SeedCommitted):
            return None
        commitment = newest.commitment
    seed = log.seed(commitment)
    return seed if seed and commitment_to(seed) == commitment else None


def seed_to_play_with(log: Log, first_commitment: str) -> Seed:
    """Call this while writing: a new seed is kept at once, and goes again if the line is refused."""
    if known := unrevealed_seed(log, first_commitment):
        return Seed(known, None)
    seed = make_seed(None)
    log.keep_seed(commitment_to(seed), seed)
    return Seed(seed, SeedCommitted(ALGORITHM, commitment_to(seed)))


def opening_of(log: Log) -> FightOpened:
    return opener(log.step(1), FightOpened)
