"""Places in the order: by count, then by modifier, and then by rolling again."""

from collections.abc import Sequence

from ....events import InitiativeSet, Modifier
from ...rules import clock
from ...rules.checks import CHECKS, Check, Result, break_tie
from ...rules.play import Play
from ...rules.scene import Scene
from ...rules.units import DEAD
from .sheet import fields_of


def initiative_modifier(scene: Scene, name: str) -> int:
    given = fields_of(scene, name).initiative
    return scene.ability(name, "dex") if given is None else given


def initiative_check(scene: Scene, name: str) -> Check:
    return Check(name, "initiative", (CHECKS,), (Modifier("initiative", initiative_modifier(scene, name)),))


def count_of(scene: Scene, name: str) -> int:
    return scene.table.initiative.counts[name]


def is_seated(scene: Scene, name: str) -> bool:
    return scene.is_present(name) and not scene.has(name, DEAD)


def publish(play: Play, slots: Sequence[str]) -> None:
    clock.set_order(play, tuple(name for name in slots if is_seated(play, name)), tuple(slots))


def seat_in_order(play: Play, names: Sequence[str]) -> None:
    """Gives these their places by their new counts. Whoever they tie with rolls again with them."""
    slots = [name for name in play.table.initiative.slots if name not in names]
    standing = {name: (count_of(play, name), initiative_modifier(play, name)) for name in (*slots, *names)}
    for level in sorted({standing[name] for name in names}, reverse=True):
        tied = [
            n
            for n in play.table.cast.side_of
            if standing.get(n) == level and (n in names or is_seated(play, n))
        ]
        if len(tied) > 1:
            results = [Result(initiative_check(play, name), level[0], None, level[1], None) for name in tied]
            tied = [result.check.roller or "" for result in break_tie(play, results)]
        slots = [name for name in slots if name not in tied]
        place = next((at for at, name in enumerate(slots) if standing[name] < level), len(slots))
        slots[place:place] = tied
    publish(play, slots)


def seat_by_count(play: Play, name: str, count: int) -> None:
    """Behind the others who have that count."""
    play.emit(InitiativeSet(name, count))
    slots = [other for other in play.table.initiative.slots if other != name]
    slots.insert(
        next((at for at, other in enumerate(slots) if count_of(play, other) < count), len(slots)), name
    )
    publish(play, slots)


def behind(play: Play, name: str, other: str) -> None:
    """With the other's count, and just after it."""
    play.emit(InitiativeSet(name, count_of(play, other)))
    slots = [slot for slot in play.table.initiative.slots if slot != name]
    slots.insert(slots.index(other) + 1, name)
    publish(play, slots)
