"""The map, and what changes it."""

from .base import Cell, Event, Segment
from .parts import Board, Door


class MapLaid(Event, frozen=True, tag="map_laid"):
    """The fight is played on this map. Any earlier one is gone, and with it everyone's and everything's cell.

    board: The map.
    """

    board: Board


class MapRemoved(Event, frozen=True, tag="map_removed"):
    """The fight is played without a map."""


class MapImageSet(Event, frozen=True, tag="map_image_set"):
    """A picture lies under the map's cells. It is kept beside the log.

    image: Its SHA-256.
    """

    image: str


class GroundPainted(Event, frozen=True, tag="ground_painted"):
    """A rectangle of cells has other ground.

    ground: Its character, as in the map's rows.
    start: The top left cell.
    end: The bottom right one.
    """

    ground: str
    start: Cell
    end: Cell


class WallsChanged(Event, frozen=True, tag="walls_changed"):
    """Other walls lie between the cells.

    built: The new ones, each `[x1, y1, x2, y2]` in centimetres from the map's top left corner.
    removed: Those that are gone.
    """

    built: tuple[Segment, ...] = ()
    removed: tuple[Segment, ...] = ()


class DoorsSet(Event, frozen=True, tag="doors_set"):
    """Doors were put in, opened or closed.

    doors: Each as it now is. It replaces any that has the same span.
    """

    doors: tuple[Door, ...]


class AreaCovered(Event, frozen=True, tag="area_covered"):
    """A blast or a power reached these cells.

    actor: Who caused it.
    cells: The cells, row by row.
    """

    actor: str | None
    cells: tuple[Cell, ...]
