"""The map as a page draws it. Scenes name its parts by key, so each is sent once however long it lasts."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

import msgspec

from ...engine.language import Written
from ...engine.rules import Grid, Ruleset, spell_cell
from ...events import Action, Door
from ...events.text import say
from ...events.vocabulary.base import Segment
from ..screens.doorways import Crossing, crossings_of


class MapPart(NamedTuple):
    key: str
    json: msgspec.Raw


class DoorCard(msgspec.Struct):
    span: Segment
    open: bool
    sides: dict[str, str]  # on which it lies, by the cells beside it
    line: str | None  # that opens or closes it


@lru_cache(maxsize=16)
def map_parts(grid: Grid | None, rules: Ruleset, language: str) -> dict[str, MapPart]:
    """Parted by what changes them: opening a door sends no wall again."""
    if grid is None:
        return {}
    layout = grid.layout
    doors = [_door_card(door, crossings, rules, language) for door, crossings in crossings_of(grid).items()]
    return {
        "ground": _part({"grid": layout.board.grid, "rows": layout.board.rows, "image": layout.image}),
        "walls": _part(layout.walls),
        "doors": _part(doors),
    }


def _part(value: object) -> MapPart:
    encoded = msgspec.json.encode(value)
    return MapPart(sha256(encoded).hexdigest()[:12], msgspec.Raw(encoded))


def _door_card(door: Door, crossings: Sequence[Crossing], rules: Ruleset, language: str) -> DoorCard:
    sides = {spell_cell(each.cell): say(rules.text.term(each.side, "word"), language) for each in crossings}
    if not crossings:
        return DoorCard(door.span, door.open, sides, None)
    action = Action(
        "door", cell=crossings[0].cell, words=(crossings[0].side, "closed" if door.open else "open")
    )
    return DoorCard(door.span, door.open, sides, Written(action, rules).say(language))
