"""Moverse, moverse a fondo, tirarse al suelo and levantarse."""

from collections.abc import Sequence

from .....events import Action
from .....events.vocabulary.base import Cell
from ....rules import effects, movement
from ....rules.checks import ATTACK
from ....rules.play import Play, actor_of
from ....rules.scene import Scene, spell_cell
from ....rules.units import DOWN, MOUNTED, verb
from ....space.paths import Way, measure
from ..conditions import Fatigued, Prone
from ..economy import FREE, FULL, MOVE
from ..hooks import LYING, MOVES, SPRINTS, UPRIGHT, Rule
from ..rolls import test
from ..sheet import fields_of
from .riding import ride

CRAWL = 150
TO_KEEP_RUNNING = 10


class Running(Rule):
    id = "running"
    loses_dodge = True


class RoundsRun(Rule):
    """How many rounds in a row. It lapses at the end of a turn without running."""

    id = "rounds-run"
    listed = False


class Rising(Rule):
    id = "rising"
    bonus = {ATTACK: -2}
    defence = -2


def speed_of(scene: Scene, name: str) -> int:
    fields = fields_of(scene, name)
    return fields.mount_speed if scene.has(name, MOUNTED) else fields.speed


def require_speed(play: Play, name: str, cost: int, most: int | None) -> None:
    if most is not None and cost > most and not play.forced:
        play.refuse("too-far", name=name, needs=play.length(cost), has=play.length(most))


def require_easy_going(scene: Scene, name: str, path: Sequence[Cell]) -> None:
    for cell in path:
        if scene.grid and scene.grid.is_difficult(cell, scene.has(name, MOUNTED)):
            scene.refuse("difficult-ground", cell=spell_cell(cell))


@verb("move", "(CELL|LENGTH) [climb|swim|crawl]", MOVE, MOVES)
def move(play: Play, action: Action) -> None:
    actor = actor_of(action)
    manner, most = _gait(play, actor, action.words[0] if action.words else None)
    length = action.length or 0
    way = (
        movement.way_to(play, actor, action.cell, movement.going_for(play, actor))
        if action.cell
        else Way((), length, length)
    )
    require_speed(play, actor, way.cost, most)
    movement.move(play, actor, manner, way.path, way.length)


def _gait(play: Play, name: str, asked: str | None) -> tuple[str, int | None]:
    """How someone moves, and how far that goes."""
    if play.has(name, LYING) and asked not in (None, "crawl"):
        play.refuse("only-crawl", name=name)
    if play.has(name, LYING) or asked == "crawl":
        return "crawl", CRAWL
    if asked:
        return asked, fields_of(play, name).speed // 4
    return ("ride", ride(play, name)) if play.has(name, MOUNTED) else ("walk", speed_of(play, name))


@verb("run", "CELL|LENGTH", FULL, MOVES, UPRIGHT, SPRINTS)
def run(play: Play, action: Action) -> None:
    actor, going, length = (
        actor_of(action),
        play.grid and movement.going_for(play, actor_of(action)),
        action.length or 0,
    )
    if play.has(actor, MOUNTED):
        play.refuse("run-while-mounted", name=actor)
    way = (
        movement.straight_way_to(play, actor, action.cell, going)
        if action.cell and going
        else Way((), length, length)
    )
    require_easy_going(play, actor, way.path)
    speed = speed_of(play, actor)
    require_speed(play, actor, way.length, 4 * speed)
    effects.apply(play, actor, Running, expiry=effects.until_next_turn_of(actor))
    if _keeps_wind(play, actor):
        movement.move(play, actor, "run", way.path, way.length)
    elif play.grid and going and way.path:
        grid, start = play.grid, play.cell(actor)
        within = [
            cell
            for at, cell in enumerate(way.path)
            if measure(grid, start, way.path[: at + 1], going).length <= speed
        ]
        movement.move(play, actor, "run", movement.to_last_free(play, actor, within))
    else:
        movement.move(play, actor, "run", length=min(way.length, speed))


def _keeps_wind(play: Play, name: str) -> bool:
    earlier = play.find(name, RoundsRun)
    rounds = earlier.value if earlier else 0
    effects.end_all(play, name, RoundsRun, "replaced")
    effects.apply(play, name, RoundsRun, value=rounds + 1, expiry=effects.until_end_of_next_turn_of(name))
    checks_made = rounds - play.sheet(name).abilities["con"]
    if checks_made < 0 or test(play, name, "athletics", TO_KEEP_RUNNING + checks_made, "keep-running"):
        return True
    effects.apply(play, name, Fatigued)
    return False


@verb("prone", "", FREE, UPRIGHT)
def drop_prone(play: Play, action: Action) -> None:
    effects.apply(play, actor_of(action), Prone)


@verb("stand", "[engaged]", MOVE)
def stand(play: Play, action: Action) -> None:
    actor = actor_of(action)
    if not play.has(actor, LYING):
        play.refuse("lacks-condition", names=[actor], condition=play.condition_name(Prone.id))
    effects.end_all(play, actor, Prone)
    near = play.beside(play.cell(actor)) if play.grid else []
    if "engaged" in action.words or any(play.are_enemies(actor, n) and not play.has(n, DOWN) for n in near):
        effects.apply(play, actor, Rising, expiry=effects.until_next_turn_of(actor))
