"""Why a line cannot be played, also when it is only begun: the likeliest ways to end it are tried."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from ....engine import Refused
from ....engine.language import Need
from ....engine.rules import CELL, DOWN, HOSTILE, powers, spell_cell, ways
from .rehearsal import Rehearsal

COUNTS = range(1, 10)
_MOST_TRIES = 20
_MOST_PARTS = 4  # that are added to the line
_MOST_OPTIONS = 5
_UNAIMED = ("name-the-point", "name-the-targets", "which-way", "how-far", "say-the-level")
"""Refusals of a line that reads as whole, and still has something to say."""


def joined(*parts: str) -> str:
    return " ".join(filter(None, parts)).replace(" , ", ", ")


def is_unfinished(refused: Refused) -> bool:
    return refused.code in _UNAIMED


def obstacle(rehearsal: Rehearsal, actor: str | None, line: str, closing: str = "") -> str | None:
    """The rules' refusal of the likeliest ending, unless they take some ending."""
    first = None
    for refused in islice(_verdicts(rehearsal, actor, line, closing, _MOST_PARTS), _MOST_TRIES):
        if refused is None:
            return None
        first = first or refused
    return rehearsal.reason(first) if first else None


def _verdicts(
    rehearsal: Rehearsal, actor: str | None, line: str, closing: str, parts: int
) -> Iterator[Refused | None]:
    """None for an ending that is taken. The branches take turns, lest a bad beginning use up the tries."""
    is_whole = False
    try:
        if command := rehearsal.read(line, closing):
            rehearsal.play(command)
            yield None
    except Refused as refused:
        if is_whole := not is_unfinished(refused):
            yield refused
    branches = deque(
        _verdicts(rehearsal, actor, joined(line, need.lead, sample), closing, parts - 1)
        for need in (rehearsal.needs(line) if parts else ())
        if not is_whole or need.slot in ("NAME", "CELL", "COUNT")
        for sample in _samples(rehearsal, actor, need)
    )
    while branches:
        for verdict in islice(branch := branches.popleft(), 1):
            yield verdict
            branches.append(branch)


def _likely_names(rehearsal: Rehearsal, actor: str | None, need: Need) -> list[str]:
    """A blow is not possible just because a friend is within reach. A power may be meant for either side."""
    names = nearest_first(rehearsal, actor, need.options)
    foes = [name for name in names if actor and rehearsal.scene.are_enemies(actor, name)][:3]
    friends = [name for name in names if not (actor and rehearsal.scene.are_enemies(actor, name))]
    friends = list(dict.fromkeys([*friends[:2], *friends[-1:]]))  # the last is the actor
    verb = rehearsal.rules.verbs.get(need.verb)
    if need.verb == powers.CAST:
        return [*foes, *friends]
    is_blow = verb and HOSTILE in verb.tags and ("against" not in verb.grammar or need.lead)
    return (foes or friends) if is_blow else [*friends, *foes]


def _samples(rehearsal: Rehearsal, actor: str | None, need: Need) -> list[str]:
    scene = rehearsal.scene
    if need.slot == "NAME":
        return [*map(rehearsal.typed, _likely_names(rehearsal, actor, need))]
    if need.slot == "VERB":
        return [rehearsal.term("attack", "verb")]
    if need.slot == "COUNT":
        return [*map(str, COUNTS)]
    if need.slot == "CELL":
        grid = scene.require_grid()
        around = grid.neighbours(scene.cell(actor)) if actor else ()
        free = (cell for cell in around if actor and cell in grid and ways.is_free_for(scene, actor, cell))
        return [*map(spell_cell, islice(free, _MOST_OPTIONS))]
    if need.slot == "LENGTH":
        return [rehearsal.say(rehearsal.rules.unit.of(CELL))]
    return [*need.options[:_MOST_OPTIONS]] or ["1"]  # which also does for dice and for text


def nearest_first(rehearsal: Rehearsal, actor: str | None, names: tuple[str, ...]) -> list[str]:
    """Enemies before friends, and those who stand before those who are down."""
    scene = rehearsal.scene

    def rank(name: str) -> tuple[bool, bool, bool, int]:
        assert actor
        distance = scene.distance(actor, name)
        return name == actor, not scene.are_enemies(actor, name), scene.has(name, DOWN), distance

    present = [name for name in names if scene.is_present(name)]
    return sorted(present, key=rank) if actor else present
