"""Whether one can get at another: the distance, and the walls between."""

from ...events import Action
from ...events.text import Message
from ...events.vocabulary.base import Cell
from .play import Play
from .scene import Scene, spell_cell


def distance_to(scene: Scene, name: str, target: str, action: Action | None = None) -> int:
    """Without a map everyone is at hand, unless the line gives a `range`."""
    return (action.range or 0) if action and not scene.grid else scene.distance(name, target)


def require_within(
    play: Play, name: str, target: str, distance: int, limit: int, rule: Message | None = None
) -> None:
    """`target` is a name, or a cell as it is spelled. A game's own refusal may quote the `rule`."""
    if distance > limit and not play.forced:
        figures = {"distance": play.length(distance), "limit": play.length(limit)}
        play.refuse("out-of-range", name=name, target=target, rule=rule, **figures)


def require_line_of_effect(scene: Scene, name: str, target: str | Cell) -> None:
    if (grid := scene.grid) is None:
        return
    cells = scene.cells(target) if isinstance(target, str) else [target]
    if not grid.has_line(scene.cells(name), cells):
        scene.refuse(
            "wall-between", name=name, target=target if isinstance(target, str) else spell_cell(target)
        )


def reach_for(
    play: Play, name: str, target: str, limit: int, action: Action | None = None, rule: Message | None = None
) -> int:
    """The distance to another combatant, who must be within the limit and not behind a wall."""
    if name == target:
        play.refuse("own-target", name=name)
    distance = distance_to(play, name, target, action)
    require_within(play, name, target, distance, limit, rule)
    require_line_of_effect(play, name, target)
    return distance


def reach_for_cell(play: Play, name: str, cell: Cell, limit: int | None, rule: Message | None = None) -> None:
    if limit is not None:
        require_within(play, name, spell_cell(cell), play.distance_to_cell(name, cell), limit, rule)
    require_line_of_effect(play, name, cell)
