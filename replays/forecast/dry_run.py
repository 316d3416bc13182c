"""A declaration played with nobody at the table: the engine rolls every die and answers every question."""

from itertools import count

from ...engine.decide import declared_on, run_in_place
from ...engine.dice import DiceSupply, FaceSource
from ...engine.language import Declare
from ...engine.rules import Play, Ruleset
from ...events import Answered, Asked
from ...projections.fold import FightState


def dry_run(state: FightState, rules: Ruleset, command: Declare, step: int, faces: FaceSource) -> Play:
    """Nothing is logged, but the state is changed, even by a refusal. A question gets its first option."""
    parents = count(step)

    def first_option(asked: Asked) -> Answered:
        return Answered(next(parents), step, asked.options[0], asked.to, asked.options[0])

    declared = declared_on(state, rules.edition, step - 1, command)
    return run_in_place(state, rules, declared, step, DiceSupply(faces, asks=False), first_option)
