"""Each round, the leaders roll for the order of their sides."""

from ....engine.rules import Play, Scene, rank, roll_check
from ..rolls import check_of
from ..sheet import fields_of
from ..tags import ACTIVE, is_able

INITIATIVE = "initiative"


def order_of_sides(play: Play, surprising: str | None) -> tuple[str, ...]:
    """A surprising side goes first, and the others then roll only if there are several."""
    sides = list(play.state.combatants.sides)
    if surprising is None:
        return _roll_off(play, sides)
    sides.remove(surprising)
    return (surprising, *(_roll_off(play, sides) if len(sides) > 1 else sides))


def _roll_off(play: Play, sides: list[str]) -> tuple[str, ...]:
    """A side with nobody able goes last, without rolling."""
    side_of: dict[str | None, str] = {}
    results = []
    for side in sides:
        if leader := _who_leads(play, side):
            side_of[leader] = side
            results.append(roll_check(play, check_of(play, leader, "cha", ACTIVE, purpose=INITIATIVE)))
    ranked = [side_of[result.check.roller] for result in rank(play, results)]
    return (*ranked, *(side for side in sides if side not in ranked))


def _who_leads(scene: Scene, side: str) -> str | None:
    """An able leader, or else any able member: the one with the best CHA, and the first among equals."""
    able = [name for name in scene.state.combatants.sides[side] if is_able(scene, name)]
    leaders = [name for name in able if fields_of(scene, name).leader]
    return max(leaders or able, key=lambda name: scene.ability(name, "cha"), default=None)
