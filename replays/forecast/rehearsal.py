"""A declaration played with nobody at the table: the engine rolls every die and answers every question."""

from itertools import count

from ...engine.dice.cup import Cup
from ...engine.dice.seeded import FaceSource
from ...engine.lines.commands import Declare
from ...engine.rules.play import Play
from ...engine.rules.ruleset import Ruleset
from ...engine.steps.declarations import declared_on, run
from ...events import Answered, Asked
from ...projections.table import Table


def rehearse(table: Table, rules: Ruleset, command: Declare, step: int, faces: FaceSource) -> Play:
    """Plays on a copy of the table, as step `step`. A question gets its first option. Raises Refused."""
    parents = count(step)

    def first_option(asked: Asked) -> Answered:
        return Answered(next(parents), step, asked.options[0], asked.to, asked.options[0])

    declared = declared_on(table, rules, step - 1, command)
    return run(table, rules, declared, step, Cup(faces, asks=False), first_option)
