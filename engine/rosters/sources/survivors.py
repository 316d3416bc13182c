"""Those who are left alive in an earlier fight, as they stand."""

from contextlib import closing
from pathlib import Path

from ....events import Effect, Entrant, Status
from ....events.store.files import open_log
from ....events.text import Phrase
from ....projections.history import History
from ... import registry
from ...errors import TEXT, input_error
from ...language.scope import RosterEntry
from ...rules.conditions import DEAD, UNSEEN
from ...rules.moments import AfterMove
from ...rules.scene import Scene
from ...scenarios import Scenario
from ..raw import some


def survivors_of(path: Path) -> tuple[Scenario, list[Phrase]]:
    """Raises LogError or InputError."""
    with closing(open_log(path)) as log:
        history = History(log)
        state = history.state_at(history.cursor().head)
    scene = Scene(state, registry.load(state.setting.rules))
    dead = [name for name in state.combatants.side_of if scene.has(name, DEAD)]
    alive = [name for name in state.combatants.side_of if name not in dead]
    if not alive:
        raise input_error("no-survivors", path=path)
    entries = tuple(RosterEntry(_survivor(scene, name)) for name in alive)

    notes: list[Phrase] = [TEXT("roster.dead", names=some(dead))] if dead else []
    health = state.health
    if tallied := [name for name in alive if health.hp[name] is None and health.damage_taken[name]]:
        notes.append(TEXT("roster.tallies", names=some([f"{n} ({health.damage_taken[n]})" for n in tallied])))
    return Scenario(scene.rules, weapons=state.gear.weapons, entries=entries), notes


def _survivor(scene: Scene, name: str) -> Entrant:
    state = scene.state
    return Entrant(
        name=name,
        side=state.combatants.side_of[name],
        group=state.combatants.group_of[name],
        sheet=state.combatants.sheets[name],
        hp=state.health.hp[name],
        weapons=state.gear.carried[name],
        holding=state.gear.holding[name],
        ammo=state.gear.ammo[name],
        conditions=tuple(
            Status(effect.kind, effect.value, effect.details, effect.label, effect.secret)
            for effect in state.conditions.on(name)
            if _outlasts_fight(scene, effect)
        ),
        secret=name in state.combatants.secret,
    )


def _outlasts_fight(scene: Scene, effect: Effect) -> bool:
    """Whether the game master could apply it anywhere: it needs no clock, no place and nobody else."""
    if effect.expiry or effect.derived or effect.target or not effect.listed:
        return False
    if effect.parent or effect.data:  # a status can say neither
        return False
    if effect.label:
        return True
    condition = scene.rules.kind_of(effect)
    heeds_moves = any(trigger.moment is AfterMove for trigger in condition.triggers())
    is_of_a_place = heeds_moves or UNSEEN in condition.traits
    names_more = bool(effect.details) and not condition.takes  # such as the vehicle that it rides in
    return not (is_of_a_place or names_more)
