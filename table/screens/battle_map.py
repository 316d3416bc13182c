"""The map, with its coordinates. One that is too large is cropped around the fighting."""

from collections.abc import Mapping, Sequence

from ...engine.rules import Scene
from ...events import Board
from ...events.vocabulary.base import Cell
from ..texts import TEXT
from .marks import TOKEN_WIDTH, role_of
from .spans import Line, Span, cells, paragraph
from .story import in_runs

_MOST_ROWS = 20
_ROWS_AROUND = 4  # above and below the combatants, on a map that is taller than that
_MARGIN = 3  # for the rows' numbers
_GROUND = {".": Span("· ", "faint"), "#": Span("##", "wall"), "o": Span("o ", "drop")}


def map_lines(scene: Scene, board: Board, tokens: Mapping[str, str], language: str, width: int) -> list[Line]:
    state, is_hex = scene.state, board.grid == "hex"
    map_width, map_height = len(board.rows[0]), len(board.rows)
    # Half a cell must be whole characters on hexes, and numbers of three digits need a gap.
    pitch, shift = TOKEN_WIDTH + (is_hex or map_width > 99), 2 * is_hex
    places = list(state.positions.at.values())
    focus = state.positions.at.get(state.initiative.active or "", places[0] if places else (1, 1))
    columns = _window(map_width, (width - _MARGIN - shift) // pitch, [x for x, _ in places], focus[0])
    used = [y for _, y in [focus, *places]]
    needed = map_height if map_height <= _MOST_ROWS else max(used) - min(used) + 1 + 2 * _ROWS_AROUND
    rows = _window(map_height, min(needed, _MOST_ROWS), used, focus[1])
    lit = {effect.cell for effect in state.conditions.all() if effect.cell and effect.expiry}

    def drawn(cell: Cell) -> list[Span]:
        ground = board.rows[cell[1] - 1][cell[0] - 1]
        mark = _GROUND.get(ground, Span(f"{ground} ", "terrain"))
        if there := state.positions.occupants.get(cell):
            name = there[-1]
            mark = Span(tokens[name], role_of(scene, name))
        elif cell in lit:
            mark = Span("* ", "reminder")
        return [Span(" " * (pitch - cells(mark.text))), mark]

    lines = [[Span(" " * _MARGIN + "".join(f"{x:>{pitch - 1}} " for x in columns), "faint")]]
    for y in rows:
        margin = Span(f"{y:>{_MARGIN - 1}}".ljust(_MARGIN + (0 if y % 2 else shift)), "faint")
        lines.append([margin, *(span for x in columns for span in drawn((x, y)))])
    if (len(columns), len(rows)) == (map_width, map_height):
        return lines
    unseen = [name for name, (x, y) in state.positions.at.items() if x not in columns or y not in rows]
    note = TEXT("screen.cropped", width=map_width, height=map_height).say(language)
    if unseen:
        note += " " + TEXT("screen.out-of-view", names=in_runs(unseen)).say(language)
    return lines + paragraph(note, "faint", width)


def _window(size: int, room: int, places: Sequence[int], focus: int) -> range:
    """Along one axis: around everyone if they fit, or else around the focus and as many others as do."""
    room = max(1, min(room, size))
    least = most = focus
    for place in sorted(places, key=lambda place: abs(place - focus)):
        if max(most, place) - min(least, place) < room:
            least, most = min(least, place), max(most, place)
    first = least - (room - (most - least + 1)) // 2
    first = max(1, min(first, size - room + 1))
    return range(first, first + room)
