"""Each round, the leaders roll for the order of their sides.

Secret combatants change neither which of the known sides roll, nor in what order, nor how often.
"""

from collections.abc import Collection

from ....engine.rules import Play, Result, Scene, rank, roll_check
from ..revisions import is_first_revision
from ..rolls import check_of
from ..sheet import fields_of
from ..tags import ACTIVE, is_able

INITIATIVE = "initiative"


def order_of_sides(play: Play, surprising: str | None) -> tuple[str, ...]:
    """A surprising side goes first, and the others then roll only if there are several."""
    known, secret = ([side for side in sides if side != surprising] for sides in _known_and_secret(play))
    if surprising is None:
        return _roll_off(play, known, secret)
    if len(known) > 1:
        return (surprising, *_roll_off(play, known, secret))
    return (surprising, *known, *(_roll_off(play, secret) if len(secret) > 1 else secret))


def _secret(scene: Scene) -> Collection[str]:
    return () if is_first_revision(scene) else scene.state.combatants.secret


def _known_and_secret(scene: Scene) -> tuple[list[str], list[str]]:
    """The sides in the order they joined, which a known side did with its first known member."""
    combatants, secret = scene.state.combatants, _secret(scene)
    known = list(combatants.sides)
    if any(members[0] in secret for members in combatants.sides.values()):
        known = list(dict.fromkeys(side for name, side in combatants.side_of.items() if name not in secret))
    return known, [side for side in combatants.sides if side not in known]


def _roll_off(play: Play, *groups: list[str]) -> tuple[str, ...]:
    """Each group settles its own ties, and wins those with a later one. A side with nobody able goes last."""
    results: list[Result] = []
    for sides in groups:
        leaders = filter(None, (_who_leads(play, side) for side in sides))
        checks = (check_of(play, leader, "cha", ACTIVE, purpose=INITIATIVE) for leader in leaders)
        results += rank(play, [roll_check(play, check) for check in checks])
    results.sort(key=lambda result: (result.total, result.bonus), reverse=True)
    ranked = [play.side(result.check.roller) for result in results if result.check.roller]
    return (*ranked, *(side for sides in groups for side in sides if side not in ranked))


def _who_leads(scene: Scene, side: str) -> str | None:
    """An able leader, or else any able member: that with the best CHA, and the first known among equals."""
    able = [name for name in scene.state.combatants.sides[side] if is_able(scene, name)]
    leaders, secret = [name for name in able if fields_of(scene, name).leader], _secret(scene)
    return max(
        leaders or able, key=lambda name: (scene.ability(name, "cha"), name not in secret), default=None
    )
