"""Places in the order: by count, then by modifier, and then by rolling again.

The dead and the departed keep a slot, though no place in the order, since effects may count on their turns.
"""

from collections.abc import Sequence

from ...engine.rules import clock
from ...engine.rules.checks import CHECKS, Check, Result, break_tie, roll_check
from ...engine.rules.conditions import DEAD
from ...engine.rules.play import Play
from ...engine.rules.scene import Scene
from ...events import InitiativeSet, Modifier
from .sheet import fields_of


def initiative_modifier(scene: Scene, name: str) -> int:
    given = fields_of(scene, name).initiative
    return scene.ability(name, "dex") if given is None else given


def count_of(scene: Scene, name: str) -> int:
    return scene.state.initiative.counts[name]


def is_seated(scene: Scene, name: str) -> bool:
    return scene.is_present(name) and not scene.has(name, DEAD)


def publish(play: Play, slots: Sequence[str]) -> None:
    clock.set_order(play, tuple(name for name in slots if is_seated(play, name)), tuple(slots))


def roll_initiative(play: Play, names: Sequence[str]) -> None:
    for name in names:
        play.emit(InitiativeSet(name, roll_check(play, _initiative_check(play, name)).total))
    seat_in_order(play, names)


def seat_in_order(play: Play, names: Sequence[str]) -> None:
    """Gives these their places by their new counts. Whoever they tie with rolls again with them."""
    if not names:
        return
    slots = _slots_without(play, names)
    standing = {name: (count_of(play, name), initiative_modifier(play, name)) for name in (*slots, *names)}
    contenders = [name for name in play.state.combatants.side_of if name in names or is_seated(play, name)]
    for level in sorted({standing[name] for name in names}, reverse=True):
        tied = _untie(play, [name for name in contenders if standing[name] == level])
        slots = [name for name in slots if name not in tied]
        place = next((at for at, name in enumerate(slots) if standing[name] < level), len(slots))
        slots[place:place] = tied
    publish(play, slots)


def seat_at_count(play: Play, name: str, count: int) -> None:
    """Behind the others who have that count."""
    play.emit(InitiativeSet(name, count))
    slots = _slots_without(play, [name])
    place = next((at for at, other in enumerate(slots) if count_of(play, other) < count), len(slots))
    slots.insert(place, name)
    publish(play, slots)


def seat_behind(play: Play, name: str, other: str) -> None:
    """With the other's count, and just after it."""
    play.emit(InitiativeSet(name, count_of(play, other)))
    slots = _slots_without(play, [name])
    slots.insert(slots.index(other) + 1, name)
    publish(play, slots)


def _slots_without(scene: Scene, names: Sequence[str]) -> list[str]:
    return [slot for slot in scene.state.initiative.slots if slot not in names]


def _initiative_check(scene: Scene, name: str) -> Check:
    return Check(name, "initiative", (CHECKS,), (Modifier("initiative", initiative_modifier(scene, name)),))


def _untie(play: Play, tied: list[str]) -> list[str]:
    if len(tied) == 1:
        return tied
    results = [
        Result(_initiative_check(play, name), count_of(play, name), None, bonus=0, against=None)
        for name in tied
    ]
    return [result.check.roller for result in break_tie(play, results) if result.check.roller]
