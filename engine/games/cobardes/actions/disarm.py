"""Desarmar."""

from .....events import Action, Modifier, Weapon
from ....rules import gear
from ....rules.checks import ATTACK, Check
from ....rules.play import Play, actor_of
from ....rules.scene import Scene
from ....rules.units import HOSTILE, verb
from .. import arms
from ..economy import STANDARD
from ..hooks import ASSAULT, ATTACKS, MELEE, RANGED
from ..rolls import bonus, oppose, size_edge
from .hands import free_hands
from .trip import wants_to_counter

TWO_HANDED, LIGHT, FROM_AFAR = 4, -4, -4


@verb("disarm", "NAME", STANDARD, ATTACKS, HOSTILE)
def disarm(play: Play, action: Action) -> None:
    actor, target, weapon = actor_of(action), action.target, arms.weapon_for(play, action)
    if _wrest(play, action, weapon) or weapon.kind != "melee" or weapon is arms.FISTS:
        return
    if wants_to_counter(play, "disarm-back", target, actor):
        held = play.main_weapon(target) or arms.FISTS
        # The two have just crossed weapons, so the answer needs no reach of its own.
        play.forced = True
        _wrest(play, Action("disarm", target, (actor,)), arms.FISTS if held.kind == "explosive" else held)


def _wrest(play: Play, action: Action, weapon: Weapon) -> bool:
    actor, target = actor_of(action), action.target
    theirs = play.main_weapon(target) or play.refuse("empty-handed", name=target)
    for_range = arms.take_aim(play, action, target, weapon)
    attempt = _check(play, actor, target, weapon, attacks=True).plus(for_range)
    won = oppose(play, attempt, _check(play, target, actor, theirs, attacks=False)).won
    if play.resolve("disarm", won, actor, target):
        takes_it = weapon is arms.FISTS and free_hands(play, actor) >= theirs.hands
        lost = gear.give_up(play, target, theirs, lands=not takes_it)
        if takes_it:
            gear.gain(play, actor, lost)
            gear.hold(play, actor, (*play.table.gear.holding[actor], theirs.name))
    return won


def _check(scene: Scene, name: str, other: str, weapon: Weapon, attacks: bool) -> Check:
    shoots = attacks and weapon.kind != "melee"
    base = (Modifier("attack", scene.sheet(name).attack), *([] if shoots else [bonus(scene, name, "str")]))
    grip = (
        Modifier("two-handed", TWO_HANDED) if weapon.hands == 2 else Modifier("light", LIGHT * weapon.light)
    )
    factors = (grip, size_edge(scene, name, other), Modifier("ranged", FROM_AFAR * shoots))
    tags = (ATTACK, ASSAULT, RANGED if shoots else MELEE) if attacks else (ATTACK,)
    return Check(
        name, "disarm" if attacks else "resist-disarm", tags, base, factors, target=other, weapon=weapon
    )
