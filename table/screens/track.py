"""A line, to the scale that fits everyone on it, with the distances between them."""

from collections.abc import Mapping, Set
from itertools import pairwise

from rich.cells import cell_len

from ...engine.rules import CELL, Scene
from ...events.text import say
from ...events.vocabulary.base import Cell
from .marks import AREA, TOKEN_WIDTH, role_of
from .spans import Line, Span, paragraph
from .story import in_runs

_PITCH = TOKEN_WIDTH + 1


def track_lines(
    scene: Scene, tokens: Mapping[str, str], area: Set[Cell], language: str, width: int
) -> list[Line]:
    standing = {x: names for (x, _), names in sorted(scene.state.positions.occupants.items())}
    if not standing:
        return []
    places = [*standing, *(x for x, _ in area)]
    first = min(places)
    scale = min(_PITCH, (width - _PITCH) / max(1, max(places) - first))

    def column(x: int) -> int:
        return 1 + round((x - first) * scale)

    track = [Span("─", "faint")] * width
    for x, _ in area:
        track[column(x)] = AREA
    lanes: list[Line] = []
    for x, names in standing.items():
        track[column(x)] = Span("┴", "faint")
        for name in names:
            _stack(lanes, column(x), Span(tokens[name], role_of(scene, name)))
    return [*reversed(lanes), track, *paragraph(_gaps(scene, standing, language), "faint", width)]


def _stack(lanes: list[Line], column: int, token: Span) -> None:
    """Into the lowest lane that has room for it. Tokens come from left to right."""
    lane = next((lane for lane in lanes if _extent(lane) < column), None)
    if lane is None:
        lanes.append(lane := [])
    lane += [Span(" " * (column - _extent(lane))), token]


def _extent(lane: Line) -> int:
    return sum(cell_len(span.text) for span in lane)


def _gaps(scene: Scene, standing: Mapping[int, tuple[str, ...]], language: str) -> str:
    """`Paco, Lupe ← 36 m → Jones`."""
    gaps = [f" ← {scene.length((far - near) * CELL).say(language)} → " for near, far in pairwise(standing)]
    groups = [say(in_runs(names), language) for names in standing.values()]
    return "".join(group + gap for group, gap in zip(groups, [*gaps, ""], strict=True))
