"""Those who are left alive in an earlier fight, as they stand."""

from contextlib import closing
from pathlib import Path

from ....events import Effect, Entrant, Status
from ....events.store.files import open_log
from ....events.wording import Phrase
from ....projections.history import History
from ... import games
from ...errors import TEXT, input_error
from ...lines.scope import Recruit
from ...rules.ground.cover import Cover
from ...rules.scene import Scene
from ...rules.units import DEAD, UNSEEN, Condition
from ...scenarios.scenario import Scenario
from ..grid import some


def survivors_of(path: Path) -> tuple[Scenario, list[Phrase]]:
    """Raises LogError or InputError."""
    with closing(open_log(path)) as log:
        history = History(log)
        table = history.state_at(history.cursor().head)
    scene = Scene(table, games.load(table.setting.rules))
    dead = [name for name in table.cast.side_of if scene.has(name, DEAD)]
    alive = [name for name in table.cast.side_of if name not in dead]
    if not alive:
        raise input_error("no-survivors", path=path)
    recruits = tuple(Recruit(_survivor(scene, name)) for name in alive)

    notes: list[Phrase] = [TEXT("roster.dead", names=some(dead))] if dead else []
    health = table.health
    if tallied := [name for name in alive if health.hp[name] is None and health.damage_taken[name]]:
        notes.append(TEXT("roster.tallies", names=some([f"{n} ({health.damage_taken[n]})" for n in tallied])))
    return Scenario(scene.rules, weapons=table.gear.weapons, recruits=recruits), notes


def _survivor(scene: Scene, name: str) -> Entrant:
    table = scene.table
    return Entrant(
        name=name,
        side=table.cast.side_of[name],
        group=table.cast.group_of[name],
        sheet=table.cast.sheets[name],
        hp=table.health.hp[name],
        weapons=table.gear.carried[name],
        holding=table.gear.holding[name],
        ammo=table.gear.ammo[name],
        conditions=tuple(
            Status(effect.kind, effect.value, effect.details, effect.label, effect.secret)
            for effect in table.conditions.on(name)
            if _outlasts_fight(scene, effect)
        ),
        secret=name in table.cast.secret,
    )


def _outlasts_fight(scene: Scene, effect: Effect) -> bool:
    """Whether the game master could apply it anywhere: it needs no clock, no place and nobody else."""
    if effect.expiry or effect.derived or effect.target or not effect.listed:
        return False
    if effect.label:
        return True
    condition = scene.condition_of(effect)
    heeds_moves = type(condition).moved is not Condition.moved
    is_of_a_place = heeds_moves or isinstance(condition, Cover) or UNSEEN in condition.traits
    names_more = bool(effect.details) and not condition.takes  # such as the vehicle that it rides in
    return not (is_of_a_place or names_more)
