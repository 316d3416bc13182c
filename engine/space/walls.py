"""Walls that lie between cells, and what they stand in the way of. All of it is exact, in centimetres."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from ...events.vocabulary.base import Segment

Point: TypeAlias = tuple[int, int]

_BUCKET = 150  # no narrower than a cell


class Walls:
    """Filed under the squares that they pass through, so that a line meets only those near it."""

    def __init__(self, segments: Iterable[Segment]) -> None:
        buckets = defaultdict(list)
        for segment in segments:
            for bucket in _buckets(segment):
                buckets[bucket].append(segment)
        self._buckets = dict(buckets)

    def block(self, line: Segment) -> bool:
        for bucket in _buckets(line):
            for wall in self._buckets.get(bucket, ()):
                if meet(line, wall):
                    return True
        return False

    def along(self, y: int, left: int, right: int) -> Iterator[tuple[float, float]]:
        """From where to where each wall meets a level line. Some may lie past its ends."""
        near = set().union(*filter(None, map(self._buckets.get, _buckets((left, y, right, y)))))
        for x1, y1, x2, y2 in near:
            if y1 == y2 == y:
                yield min(x1, x2), max(x1, x2)
            elif min(y1, y2) <= y <= max(y1, y2):
                x = x1 + (x2 - x1) * (y - y1) / (y2 - y1)  # exact wherever it is whole, as at a cell's centre
                yield x, x

    def around(self, point: Point) -> set[Segment]:
        """All that come within a cell's width of it, and perhaps others."""
        x, y = point[0] // _BUCKET, point[1] // _BUCKET
        near = product((x - 1, x, x + 1), (y - 1, y, y + 1))
        return set().union(*filter(None, map(self._buckets.get, near)))


@lru_cache(maxsize=8)
def walls_of(segments: tuple[Segment, ...]) -> Walls:
    return Walls(segments)


def _buckets(segment: Segment) -> Iterator[Point]:
    """The bucket of each of its points, and perhaps a few more."""
    x1, y1, x2, y2 = segment if segment[0] <= segment[2] else (*segment[2:], *segment[:2])
    across, down = x2 - x1, y2 - y1
    last, enters = x2 // _BUCKET, y1 // _BUCKET
    for column in range(x1 // _BUCKET, last + 1):
        if column == last:
            leaves = y2 // _BUCKET
        else:
            leaves = (y1 * across + ((column + 1) * _BUCKET - x1) * down) // (_BUCKET * across)
        for row in range(enters, leaves + 1) if down > 0 else range(leaves, enters + 1):
            yield column, row
        enters = leaves


def meet(one: Segment, other: Segment) -> bool:
    """Whether they cross or touch."""
    ax, ay, bx, by = one
    cx, cy, dx, dy = other
    # Each is below 0 if the ends of one lie on either side of the other's line, and 0 if an end is on it.
    first = ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) * ((bx - ax) * (dy - ay) - (by - ay) * (dx - ax))
    if first > 0:
        return False
    second = ((dx - cx) * (ay - cy) - (dy - cy) * (ax - cx)) * ((dx - cx) * (by - cy) - (dy - cy) * (bx - cx))
    if first or second:
        return second <= 0
    return _overlap(ax, bx, cx, dx) and _overlap(ay, by, cy, dy)  # they may lie far apart on one line


def met_ways(point: Point, ways: Sequence[Point], walls: Iterable[Segment]) -> Iterator[int]:
    """Of some ways from a point, each so far across and down, the indexes of those that meet a wall."""
    x, y = point
    for x1, y1, x2, y2 in walls:
        x1, y1, x2, y2 = wall = x1 - x, y1 - y, x2 - x, y2 - y
        for index, (dx, dy) in enumerate(ways):
            # Most walls lie to one side of a way, which is seen quicker here than in a call.
            if (dx * y1 - dy * x1) * (dx * y2 - dy * x2) <= 0 and meet((0, 0, dx, dy), wall):
                yield index


def _overlap(a: int, b: int, c: int, d: int) -> bool:
    return min(a, b) <= max(c, d) and min(c, d) <= max(a, b)


def cut(wall: Segment, edge: Segment) -> tuple[Segment, list[Segment]]:
    """The part of a wall that lies abreast of an edge, and what is left on either side of it."""
    across, down = edge[2] - edge[0], edge[3] - edge[1]
    start, end = ((x - edge[0]) * across + (y - edge[1]) * down for x, y in (wall[:2], wall[2:]))
    if start == end:
        return wall, []

    def point(share: Fraction) -> Point:
        share = min(max(share, Fraction(0)), Fraction(1))
        return round(wall[0] + (wall[2] - wall[0]) * share), round(wall[1] + (wall[3] - wall[1]) * share)

    shares = (Fraction(along - start, end - start) for along in (0, across**2 + down**2))
    near, far = map(point, sorted(shares))
    rest = [(*wall[:2], *near), (*far, *wall[2:])]
    return (*near, *far), [piece for piece in rest if piece[:2] != piece[2:]]
