"""Universal VTT files (.dd2vtt, .df2vtt, .uvtt): JSON with a map's size, walls, doors and picture."""

import base64
import math
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, TypeAlias, TypeVar

import msgspec

from ...events import Board, Door, Layout
from ...events.store.images import digest_of
from ...events.vocabulary.base import Segment
from .. import limits
from ..errors import input_error
from ..space.grid import CELL, OPEN
from .encoding import encoding_of
from .pictures import MAP_PIXELS, Frame, read_picture, to_image

Section = TypeVar("Section")
_Cells: TypeAlias = Annotated[float, msgspec.Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
_MOST_BRACKETS = 6 * limits.WALL_SEGMENTS  # a door opens five, and lights have some too


class MapFile(NamedTuple):
    width: int
    height: int
    walls: tuple[Segment, ...]
    doors: tuple[Door, ...]
    image: bytes | None

    def layout(self, diagonals: Literal["alternating", "equal"], fall: str) -> Layout:
        board = Board("square", (OPEN * self.width,) * self.height, diagonals, fall)
        return Layout(board, self.walls, self.doors, digest_of(self.image) if self.image else None)


class _Point(msgspec.Struct, frozen=True):
    x: _Cells
    y: _Cells


class _Resolution(msgspec.Struct):
    map_size: _Point
    map_origin: _Point = _Point(0, 0)


class _Heading(msgspec.Struct):
    resolution: _Resolution


class _Portal(msgspec.Struct):
    bounds: Annotated[list[_Point], msgspec.Meta(min_length=2)]
    closed: bool = True


class _Barriers(msgspec.Struct):
    line_of_sight: tuple[tuple[_Point, ...], ...] | None = None
    objects_line_of_sight: tuple[tuple[_Point, ...], ...] | None = None
    portals: tuple[_Portal, ...] | None = None


class _Picture(msgspec.Struct):
    image: str | None = None


class _Extent(NamedTuple):
    """The cells whose centres lie on the picture, which may be cropped between the grid's lines."""

    left: int
    top: int
    width: int
    height: int


def read_map_file(path: Path, with_picture: bool = True) -> MapFile:
    """Each section is decoded only once the cheaper ones have passed. Raises InputError."""
    text = _read_text(path)
    resolution = _decode(text, _Heading, path).resolution
    extent = _extent(resolution, path)
    walls, doors = _walls_and_doors(text, extent, path)
    picture = _picture(text, path) if with_picture else None
    image = to_image(picture, path, MAP_PIXELS, _frame(resolution, extent)) if picture else None
    return MapFile(extent.width, extent.height, walls, doors, image)


def _read_text(path: Path) -> str:
    data = read_picture(path)
    return data.decode(encoding_of(data[:1024]), errors="ignore")  # all that is read of it is ASCII


def _decode(text: str, section: type[Section], path: Path) -> Section:
    try:
        return msgspec.json.decode(text, type=section, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise input_error("not-a-map", path=path, cause=error) from error


def _extent(resolution: _Resolution, path: Path) -> _Extent:
    origin, size = resolution.map_origin, resolution.map_size
    left, top = math.ceil(origin.x - 0.5), math.ceil(origin.y - 0.5)
    width, height = math.floor(origin.x + size.x + 0.5) - left, math.floor(origin.y + size.y + 0.5) - top
    if min(size.x, size.y) < 1 or max(width, height) > limits.MAP_SIDE:
        raise input_error(
            "map-size", path=path, width=f"{size.x:g}", height=f"{size.y:g}", limit=limits.MAP_SIDE
        )
    return _Extent(left, top, width, height)


def _walls_and_doors(text: str, extent: _Extent, path: Path) -> tuple[tuple[Segment, ...], tuple[Door, ...]]:
    too_many = input_error("many-walls", path=path, limit=limits.WALL_SEGMENTS)
    if text.count("{") + text.count("[") > _MOST_BRACKETS:  # spares decoding millions of points
        raise too_many
    barriers = _decode(text, _Barriers, path)
    outlines = [
        *filter(None, barriers.line_of_sight or ()),
        *filter(None, barriers.objects_line_of_sight or ()),
    ]
    portals = barriers.portals or ()
    if sum(len(outline) - 1 for outline in outlines) + len(portals) > limits.WALL_SEGMENTS:
        raise too_many
    pieces = (_clipped(start, end, extent) for outline in outlines for start, end in pairwise(outline))
    walls = tuple(dict.fromkeys(filter(None, pieces)))
    doors = {
        span: Door(span, open=not portal.closed)
        for portal in portals
        if (span := _clipped(portal.bounds[0], portal.bounds[-1], extent))
    }
    if sum(math.dist(each[:2], each[2:]) for each in (*walls, *doors)) > limits.WALL_LENGTH * CELL:
        raise input_error("long-walls", path=path, limit=limits.WALL_LENGTH)
    return walls, tuple(doors.values())


def _clipped(start: _Point, end: _Point, extent: _Extent) -> Segment | None:
    """The part that lies on the map, in centimetres, if it has any length."""
    x, y, across, down = start.x - extent.left, start.y - extent.top, end.x - start.x, end.y - start.y
    enters, leaves = 0.0, 1.0  # as shares of the way
    for at, change, size in ((x, across, extent.width), (y, down, extent.height)):
        if change:
            near, far = sorted((-at / change, (size - at) / change))
            enters, leaves = max(enters, near), min(leaves, far)
        elif not 0 <= at <= size:
            return None
    if enters > leaves:
        return None
    one, other = (
        (round((x + across * share) * CELL), round((y + down * share) * CELL)) for share in (enters, leaves)
    )
    return None if one == other else (*one, *other)


def _picture(text: str, path: Path) -> bytes:
    encoded = _decode(text, _Picture, path).image or ""
    try:
        return base64.b64decode(encoded.rpartition(",")[2])  # also from a `data:` address
    except ValueError as error:
        raise input_error("broken-picture", path=path, cause=f"base64: {error}") from error


def _frame(resolution: _Resolution, extent: _Extent) -> Frame:
    origin, size = resolution.map_origin, resolution.map_size
    left, top = (extent.left - origin.x) / size.x, (extent.top - origin.y) / size.y
    return left, top, left + extent.width / size.x, top + extent.height / size.y
