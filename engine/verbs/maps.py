"""Laying a map, and painting it."""

import re
from typing import Literal

from ...events import (
    Action,
    Board,
    DistanceSet,
    DoorsSet,
    GroundPainted,
    Layout,
    MapImageSet,
    MapLaid,
    MapRemoved,
    WallsChanged,
)
from .. import limits
from ..content.forms import MapForm
from ..language.grammar import Mismatch
from ..language.reader import Reader
from ..language.slots import read_cell
from ..language.writing import Writer
from ..rules.deployment import deploy
from ..rules.play import Play
from ..rules.ruleset import Contents, Ruleset
from ..rules.scene import Scene, spell_cell
from ..rules.slots import Slot
from ..rules.verbs import verb
from ..space.grid import CELL, DIFFICULT, DIFFICULT_FOR_MOUNTS, DROP, OPEN, WALL, Grid

GROUNDS = {
    "open": OPEN,
    "wall": WALL,
    "difficult": DIFFICULT,
    "difficult-for-mounts": DIFFICULT_FOR_MOUNTS,
    "drop": DROP,
}
_WIDTH_BY_HEIGHT = re.compile(r"([0-9]{1,6})(?: ?[xX×] ?| )([0-9]{1,6})")
_FILE_NAME = re.compile(r"\.(dd2vtt|df2vtt|uvtt|png|jpe?g|webp)\b", re.IGNORECASE)


def lay(play: Play, layout: Layout) -> None:
    play.emit(MapLaid(layout.board))
    if layout.image:
        play.emit(MapImageSet(layout.image))
    if layout.walls:
        play.emit(WallsChanged(layout.walls))
    if layout.doors:
        play.emit(DoorsSet(layout.doors))


def house_rules(before: Board | None, rules: Ruleset) -> tuple[Literal["alternating", "equal"], str]:
    """A map keeps the diagonals and the fall of the one that it replaces."""
    return (before.diagonals, before.fall) if before else (rules.diagonals, MapForm().fall)


def _layout(reader: Reader) -> bool:
    """`12 8`, `12x8 hex` or `line`."""
    diagonals, fall = house_rules(reader.scope.state.terrain.board, reader.scope.rules)
    if reader.term("word", ["line"], slot="LAYOUT"):
        reader.read("LENGTH")
        return reader.set("layout", Layout(Board("line", (OPEN,), diagonals, fall)))
    for count, text in reader.spans(3):
        if found := _WIDTH_BY_HEIGHT.fullmatch(text):
            width, height = map(int, found.groups())
            if not (0 < width <= limits.MAP_SIDE and 0 < height <= limits.MAP_SIDE):
                raise reader.refusal("map-size", width=width, height=height, limit=limits.MAP_SIDE)
            reader.at += count
            is_hex = reader.keyword("hex", "square") == "hex"
            board = Board("hex" if is_hex else "square", (OPEN * width,) * height, diagonals, fall)
            return reader.set("layout", Layout(board))
    if not reader.is_done and _FILE_NAME.search(reader.span(reader.stop - reader.at)):
        raise reader.refusal("map-in-line")
    return reader.want("LAYOUT")


def _write_layout(writer: Writer, action: Action) -> str | None:
    if action.layout is None:
        return None
    board = action.layout.board
    if board.grid == "line":
        return " ".join([writer.word("line"), *writer.slot("LENGTH")])
    size = f"{len(board.rows[0])} {len(board.rows)}"
    return size if board.grid == "square" else f"{size} {writer.word(board.grid)}"


@verb("map", "LAYOUT|none", slots={"LAYOUT": Slot(_layout, _write_layout)})
def map_(play: Play, action: Action) -> None:
    everyone = list(play.state.combatants.side_of)
    if action.layout is None:
        play.require_grid()
        play.emit(MapRemoved())
        _derive_again(play)
        return
    lay(play, action.layout)
    if action.length is not None:
        play.emit(DistanceSet(action.length))
    distance = play.state.setting.distance
    with play.all_at_once():
        deploy(play, everyone, gap=None if distance is None else max(distance, 1))


def _ground(reader: Reader) -> bool:
    if name := reader.term("ground", GROUNDS, slot="GROUND"):
        return reader.set("subject", name)
    is_named = reader.keyword("height")
    if (height := reader.integer("GROUND", least=0)) is None:
        if is_named:
            raise Mismatch
        return False
    if height > 9:
        raise reader.refusal("height-too-great", height=height, cell=reader.scope.rules.length(CELL))
    return reader.set("subject", str(height) if height else "open")


def require_cells(scene: Scene) -> Grid:
    grid = scene.require_grid()
    return scene.refuse("not-on-a-line") if grid.is_shared else grid


def require_room_for_all(play: Play) -> None:
    """After the map has changed. A wall may not be put through anyone."""
    grid = play.require_grid()
    for name in play.state.combatants.side_of:
        if not grid.fits(play.cell(name), play.span(name)):
            play.refuse("in-the-way", name=name, cell=spell_cell(play.cell(name)))
    _derive_again(play)


def _derive_again(play: Play) -> None:
    for name in list(play.state.combatants.side_of):
        play.changed(name)


_GROUND = Slot(_ground, lambda writer, action: action.subject and writer.term(action.subject, "ground"))
_CORNER = Slot[Reader](
    lambda reader: reader.set("corner", read_cell(reader)),
    lambda _, action: action.corner and spell_cell(action.corner),
)


@verb("paint", "GROUND CELL [to CORNER]", slots={"GROUND": _GROUND, "CORNER": _CORNER})
def paint(play: Play, action: Action) -> None:
    assert action.cell is not None and action.subject is not None
    require_cells(play)
    (left, right), (top, bottom) = map(sorted, zip(action.cell, action.corner or action.cell, strict=True))
    play.emit(GroundPainted(GROUNDS.get(action.subject, action.subject), (left, top), (right, bottom)))
    require_room_for_all(play)


CONTENTS: Contents = (map_, paint)
