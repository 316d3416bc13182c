"""The map, with its coordinates. One that is too large is cropped around the fighting."""

from collections.abc import Iterator, Mapping, Sequence, Set

from rich.cells import cell_len

from ...engine.rules import Scene
from ...events.vocabulary.base import Cell
from ..texts import TEXT
from .barriers import Barriers, door_notes
from .marks import AREA, TOKEN_WIDTH, role_of
from .spans import Line, Span, paragraph
from .story import in_runs
from .track import track_lines

_MOST_ROWS = 20
_ROWS_AROUND = 4  # above and below the combatants, on a map that is taller than that
_MARGIN = 3  # for the rows' numbers
_GROUND = {".": Span("· ", "faint"), "#": Span("##", "wall"), "o": Span("o ", "drop")}


def map_lines(
    scene: Scene, tokens: Mapping[str, str], area: Set[Cell], language: str, width: int
) -> list[Line]:
    state, grid = scene.state, scene.require_grid()
    if grid.is_shared:
        return track_lines(scene, tokens, area, language, width)
    is_hex, has_barriers = grid.board.grid == "hex", bool(grid.layout.walls or grid.layout.doors)
    # Half a cell must be whole characters on hexes; numbers of three digits need a gap, and so do walls.
    has_gaps, shift = is_hex or grid.width > 99 or has_barriers, 2 * is_hex
    pitch = TOKEN_WIDTH + has_gaps
    columns, rows = _in_view(scene, (width - _MARGIN - shift - has_barriers) // pitch)
    lit = {effect.cell for effect in state.conditions.all() if effect.cell and effect.expiry}
    barriers = Barriers(grid)

    def drawn(cell: Cell) -> list[Span]:
        ground = grid.ground(cell)
        mark = _GROUND.get(ground, Span(f"{ground} ", "terrain"))
        if there := scene.occupants(cell):
            mark = Span(tokens[there[-1]], role_of(scene, there[-1]))
        elif cell in lit:
            mark = Span("* ", "reminder")
        elif cell in area and ground == ".":
            mark = Span(f"{AREA.text} ", AREA.role)
        lead = AREA if cell in area and AREA.text not in mark.text else Span(" ")
        gap = [barriers.west_of(*cell)] * has_gaps
        return [*gap, *[lead] * (TOKEN_WIDTH - cell_len(mark.text)), mark]

    def edges_above(y: int) -> list[Line]:
        return [] if is_hex else [[Span(" " * _MARGIN), *line] for line in barriers.above(columns, y)]

    lines = [[Span(" " * _MARGIN + "".join(f"{x:>{pitch - 1}} " for x in columns), "faint")]]
    for y in rows:
        margin = Span(f"{y:>{_MARGIN - 1}}".ljust(_MARGIN + (0 if y % 2 else shift)), "faint")
        end = [barriers.west_of(columns.stop, y)] * has_barriers
        lines += [*edges_above(y), [margin, *(span for x in columns for span in drawn((x, y))), *end]]
    notes = [
        *door_notes(scene, columns, rows, language),
        *([TEXT("screen.area").say(language)] if area else []),
        *_crop_notes(scene, columns, rows, language),
    ]
    return [*lines, *edges_above(rows.stop), *(paragraph(" ".join(notes), "faint", width) if notes else [])]


def _in_view(scene: Scene, most_columns: int) -> tuple[range, range]:
    at, grid = scene.state.positions.at, scene.require_grid()
    places = [cell for name in at for cell in scene.cells(name)]
    focus = at.get(scene.state.initiative.active or "", places[0] if places else (1, 1))
    columns = _window(grid.width, most_columns, [x for x, _ in places], focus[0])
    used = [y for _, y in [focus, *places]]
    needed = grid.height if grid.height <= _MOST_ROWS else max(used) - min(used) + 1 + 2 * _ROWS_AROUND
    return columns, _window(grid.height, min(needed, _MOST_ROWS), used, focus[1])


def _crop_notes(scene: Scene, columns: range, rows: range, language: str) -> Iterator[str]:
    grid = scene.require_grid()
    if (len(columns), len(rows)) != (grid.width, grid.height):
        yield TEXT("screen.cropped", width=grid.width, height=grid.height).say(language)
    unseen = [
        name
        for name in scene.state.positions.at
        if not any(x in columns and y in rows for x, y in scene.cells(name))
    ]
    if unseen:
        yield TEXT("screen.out-of-view", names=in_runs(unseen)).say(language)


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
