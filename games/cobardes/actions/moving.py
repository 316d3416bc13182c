"""Moverse, moverse a fondo, tirarse al suelo and levantarse."""

from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from ....engine.rules import (
    ATTACK,
    DESTINATION,
    DOWN,
    LYING,
    MOUNTED,
    Allowance,
    Cell,
    Condition,
    Contents,
    MeasuredPath,
    Play,
    Scene,
    actor_of,
    effects,
    measure,
    movement,
    spell_cell,
    verb,
    way_for,
    ways,
)
from ....events import Action
from ..conditions import Fatigued, Prone
from ..dodge import LosesDodge
from ..economy import FREE, FULL, MOVE
from ..rolls import passes
from ..sheet import fields_of
from ..tags import MOVES, SPRINTS, UPRIGHT
from .riding import fellow_passengers, is_in_vehicle, ride

CRAWL = 150
SPEEDS_IN_A_RUN = 4
TO_KEEP_RUNNING = 10  # and 1 for each earlier check


class Running(LosesDodge):
    id = "running"


class RoundsRun(Condition):
    """How many rounds in a row. It lapses at the end of a turn without running."""

    id = "rounds-run"
    listed = False


class Rising(Condition):
    id = "rising"
    bonus = {ATTACK: -2}
    defence = -2


class Gait(NamedTuple):
    manner: str
    most: int | None  # None for a vehicle, which goes as far as the game master says


def speed_of(scene: Scene, name: str) -> int:
    fields = fields_of(scene, name)
    return fields.mount_speed if scene.has(name, MOUNTED) else fields.speed


def allowance_of(play: Play, name: str, most: int | None, limit: str) -> Allowance | None:
    """`limit` is the id of the rule that allows no more."""
    if most is None or play.forced:
        return None

    def refuse(cost: int) -> NoReturn:
        rule = play.rules.text(f"limit.{limit}")
        play.refuse("too-far", name=name, needs=play.length(cost), has=play.length(most), rule=rule)

    return Allowance(most, refuse)


def require_easy_ground(scene: Scene, name: str, path: Sequence[Cell]) -> None:
    for cell in filter(ways.difficulty_for(scene, name), path):
        scene.refuse("difficult-ground", cell=spell_cell(cell))


@verb("move", f"{DESTINATION} [climb|swim|crawl]", MOVE, MOVES)
def move(play: Play, action: Action) -> None:
    actor = actor_of(action)
    gait = _gait(play, actor, next((word for word in action.words if word != "all"), None))
    along = fellow_passengers(play, actor) if gait.manner == "drive" else []
    allowance = allowance_of(play, actor, gait.most, limit=gait.manner)
    way = way_for(play, action, ways.costs_for(play, actor), allowance, along=along)
    movement.move_together(play, actor, along, gait.manner, way)


def _gait(play: Play, name: str, asked: str | None) -> Gait:
    if play.has(name, LYING):
        if asked in ("climb", "swim"):
            play.refuse("only-crawl", name=name)
        return Gait("crawl", CRAWL)
    if play.has(name, MOUNTED):
        if asked:
            play.refuse("on-foot-only", name=name, manner=play.word(asked))
        return Gait("drive" if is_in_vehicle(play, name) else "ride", ride(play, name))
    if asked == "crawl":
        return Gait(asked, CRAWL)
    if asked:
        return Gait(asked, speed_of(play, name) // 4)
    return Gait("walk", speed_of(play, name))


@verb("run", DESTINATION, FULL, MOVES, UPRIGHT, SPRINTS)
def run(play: Play, action: Action) -> None:
    actor = actor_of(action)
    if play.has(actor, MOUNTED):
        play.refuse("run-while-mounted", name=actor)
    speed = speed_of(play, actor)
    # Difficult ground is refused for what it is, and not for what it would cost.
    costs = ways.costs_for(play, actor)._replace(is_difficult=lambda _: False)
    way = way_for(
        play, action, costs, allowance_of(play, actor, SPEEDS_IN_A_RUN * speed, "run"), straight=True
    )
    require_easy_ground(play, actor, way.path)
    effects.apply(play, actor, Running, expiry=effects.until_next_turn_of(actor))
    if not _keeps_wind(play, actor):
        effects.apply(play, actor, Fatigued)
        way = _cut_short(play, actor, way, speed)
    if way.length:
        movement.move(play, actor, "run", way.path, way.length)


def _keeps_wind(play: Play, name: str) -> bool:
    earlier = play.find(name, RoundsRun)
    rounds_run = earlier.value if earlier else 0
    effects.end_all(play, name, RoundsRun, "replaced")
    effects.apply(play, name, RoundsRun, value=rounds_run + 1, expiry=effects.until_end_of_next_turn_of(name))
    earlier_checks = rounds_run - play.sheet(name).abilities["con"]
    if earlier_checks < 0:
        return True
    return passes(play, name, "athletics", TO_KEEP_RUNNING + earlier_checks, "keep-running")


def _cut_short(scene: Scene, name: str, way: MeasuredPath, most: int) -> MeasuredPath:
    grid = scene.grid
    if not (grid and way.path):
        length = min(way.length, most)
        return MeasuredPath((), length, length)
    start = scene.cell(name)
    within = [cell for cell in way.path if grid.distance(start, cell) <= most]
    return measure(grid, start, ways.to_last_free(scene, name, within))


@verb("prone", "", FREE)
def drop_prone(play: Play, action: Action) -> None:
    actor = actor_of(action)
    if play.has(actor, LYING):
        play.refuse("already-prone", name=actor)
    effects.apply(play, actor, Prone)


@verb("stand", "[engaged]", MOVE)
def stand(play: Play, action: Action) -> None:
    actor = actor_of(action)
    if not play.has(actor, LYING):
        play.refuse("not-prone", name=actor)
    effects.end_all(play, actor, Prone)
    if "engaged" in action.words or _has_enemy_beside(play, actor):
        effects.apply(play, actor, Rising, expiry=effects.until_next_turn_of(actor))


def _has_enemy_beside(scene: Scene, name: str) -> bool:
    return any(scene.are_enemies(name, other) and not scene.has(other, DOWN) for other in scene.beside(name))


CONTENTS: Contents = (Running, RoundsRun, Rising, move, run, drop_prone, stand)
