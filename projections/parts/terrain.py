"""The map as it now is."""

from attrs import define
from msgspec.structs import replace

from ...events import Board, DoorsSet, GroundPainted, Layout, MapImageSet, MapLaid, MapRemoved, WallsChanged
from . import folds


@define
class Terrain:
    layout: Layout | None = None

    @property
    def board(self) -> Board | None:
        return self.layout.board if self.layout else None

    @folds(MapLaid)
    def _laid(self, event: MapLaid) -> None:
        self.layout = Layout(event.board)

    @folds(MapRemoved)
    def _removed(self, event: MapRemoved) -> None:
        self.layout = None

    @folds(MapImageSet)
    def _image_set(self, event: MapImageSet) -> None:
        assert self.layout is not None
        self.layout = replace(self.layout, image=event.image)

    @folds(GroundPainted)
    def _painted(self, event: GroundPainted) -> None:
        assert self.layout is not None
        (left, top), (right, bottom), board = event.start, event.end, self.layout.board
        rows, stroke = list(board.rows), event.ground * (right - left + 1)
        rows[top - 1 : bottom] = [row[: left - 1] + stroke + row[right:] for row in rows[top - 1 : bottom]]
        self.layout = replace(self.layout, board=replace(board, rows=tuple(rows)))

    @folds(WallsChanged)
    def _walls_changed(self, event: WallsChanged) -> None:
        assert self.layout is not None
        gone = set(event.removed)
        kept = [wall for wall in self.layout.walls if wall not in gone]
        self.layout = replace(self.layout, walls=(*kept, *event.built))

    @folds(DoorsSet)
    def _doors_set(self, event: DoorsSet) -> None:
        assert self.layout is not None
        by_span = {door.span: door for door in (*self.layout.doors, *event.doors)}
        self.layout = replace(self.layout, doors=tuple(by_span.values()))
