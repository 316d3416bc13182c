"""What a line would do on the map, whatever the dice say: the way, the area, and the cells in reach."""

from collections import deque

from attrs import evolve
from msgspec import Struct
from msgspec.structs import replace

from ....engine import Refused
from ....engine.language import Declare
from ....engine.rules import DEAD, Play, spell_cell
from ....events import AreaCovered, Moved, TurnStarted
from ....events.vocabulary.base import Cell
from ....replays.narration.standing import left_of_turn
from ...texts import TEXT
from .obstacles import is_unfinished
from .rehearsal import Rehearsal

_MOST_CELLS = 700  # tried; a reach that is wider is as good as unlimited


class Preview(Struct, omit_defaults=True):
    whole: bool = False  # nothing more has to be said
    reason: str | None = None
    facts: list[str] = []
    way: list[Cell] = []
    area: list[Cell] = []
    caught: list[str] = []


def preview_of(rehearsal: Rehearsal, line: str, closing: str) -> Preview:
    try:
        if not (command := rehearsal.read(line, closing)):
            return Preview()
        play = rehearsal.play(command)
    except Refused as refused:
        return Preview() if is_unfinished(refused) else Preview(True, rehearsal.reason(refused))
    preview, actor = Preview(whole=True), command.action.actor
    if play and actor:
        _add_way(preview, rehearsal, play, actor)
        _add_area(preview, rehearsal, play, actor)
    return preview


def _add_way(preview: Preview, rehearsal: Rehearsal, play: Play, actor: str) -> None:
    moves = [event for event in play.events if isinstance(event, Moved) and event.target == actor]
    preview.way = [cell for move in moves for cell in move.path]
    if length := sum(move.length for move in moves):
        preview.facts.append(rehearsal.say(rehearsal.words.length(length)))
        if (cost := _length_spent(rehearsal, play, actor)) > length:
            preview.facts.append(rehearsal.say(TEXT("desk.costs", length=rehearsal.words.length(cost))))
        if left := left_of_turn(play.state, actor, rehearsal.words):
            preview.facts.append(rehearsal.say(TEXT("desk.left", left=left)))


def _length_spent(rehearsal: Rehearsal, play: Play, actor: str) -> int:
    """Of those parts of a turn that the game tells as lengths."""
    begun = (each.budget for each in play.events if isinstance(each, TurnStarted) and each.actor == actor)
    before = next(begun, rehearsal.state.budgets.left.get(actor, {}))
    after, told = play.state.budgets.left.get(actor, {}), rehearsal.rules.text.sections.get("budget", {})
    lengths = (what for what in told if "{length}" in told[what]["en"])
    return sum(before[what] - after[what] for what in lengths if what in before and what in after)


def _add_area(preview: Preview, rehearsal: Rehearsal, play: Play, actor: str) -> None:
    scene, combatants = rehearsal.scene, rehearsal.state.combatants
    areas = (event for event in play.events if isinstance(event, AreaCovered) and event.actor == actor)
    if not (covered := {cell for area in areas for cell in area.cells}):
        return
    preview.area = sorted(covered)
    preview.caught = [
        combatants.name_of(name)
        for name in combatants.side_of
        if covered.intersection(scene.cells(name)) and not scene.has(name, DEAD)
        if name != actor or name in play.touched  # most areas that start at their user spare it
    ]
    caught = TEXT("desk.caught", names=preview.caught) if preview.caught else TEXT("desk.nobody-caught")
    preview.facts.append(rehearsal.say(caught))


def reach_of(rehearsal: Rehearsal, line: str) -> list[Cell]:
    """The cells that would end the line and take its actor there, found by spreading out from the actor."""
    grid, actor = rehearsal.scene.grid, rehearsal.speaker_of(line)
    if not (grid and actor):
        return []
    start = rehearsal.scene.cell(actor)
    try:
        command = rehearsal.read(f"{line} {spell_cell(start)}")
    except Refused:
        return []
    reached, tried, edge = [], {start}, deque([start])
    while edge and command:
        for cell in grid.neighbours(edge.popleft()):
            if cell in tried or cell not in grid:
                continue
            tried.add(cell)
            if len(tried) > _MOST_CELLS:
                return []
            if rehearsal.scene.others_at(actor, cell) and not grid.is_shared:
                edge.append(cell)  # the way on may lead through them
            elif _arrives(rehearsal, command, actor, cell):
                reached.append(cell)
                edge.append(cell)
    return reached


def _arrives(rehearsal: Rehearsal, command: Declare, actor: str, cell: Cell) -> bool:
    try:
        play = rehearsal.play(evolve(command, action=replace(command.action, cell=cell)))
    except Refused:
        return False
    return play is not None and play.state.positions.at.get(actor) == cell
