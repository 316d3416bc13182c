"""Routines that are open: the rest of an Attack action, or what a power has granted, until this turn ends."""

from collections.abc import Iterator
from itertools import permutations

from attrs import evolve, frozen

from ...engine.rules import Condition, Contents, Play, Scene, effects, from_data, to_data
from ...events import Effect, Weapon
from .routines import Deed, has_room, length_of
from .sheet import figures_of


@frozen
class Grant:
    routines: tuple[str, ...]  # any one of them
    is_attack_action: bool = False
    deeds: tuple[Deed, ...] = ()  # those done
    weapons: tuple[str, ...] = ()  # those attacked with

    def allows(self, deed: Deed, weapon: Weapon | None = None) -> bool:
        if weapon and figures_of(weapon).loading and weapon.name in self.weapons:
            return False
        return any(has_room(routine, (*self.deeds, deed)) for routine in self.routines)

    def after(self, deed: Deed, weapon: Weapon | None) -> "Grant":
        weapons = (*self.weapons, weapon.name) if weapon else self.weapons
        return evolve(self, deeds=(*self.deeds, deed), weapons=weapons)


class Granted(Condition):
    id = "granted"
    listed = False
    stacks = True


def give(play: Play, name: str, grant: Grant) -> None:
    effects.apply(play, name, Granted, data=to_data(grant), expiry=effects.until_this_turn_ends(play))


def held_by(scene: Scene, name: str) -> Iterator[tuple[Effect, Grant]]:
    """The newest first."""
    return ((effect, from_data(effect.data, Grant)) for effect in reversed(scene.find_all(name, Granted)))


def attacks_left(scene: Scene, name: str) -> int:
    """Of its Attack actions, each by the longest routine that is still open."""
    return sum(
        max(
            length_of(each) - len(grant.deeds) if has_room(each, grant.deeds) else 0
            for each in grant.routines
        )
        for _, grant in held_by(scene, name)
        if grant.is_attack_action
    )


def draw_on(play: Play, name: str, deed: Deed, weapon: Weapon | None) -> bool:
    """Says whether any had room for the deed."""
    held = list(held_by(play, name))
    for effect, grant in held:
        if grant.allows(deed, weapon):
            _change(play, effect, grant.after(deed, weapon))
            return True
    # An attack that took Haste's one deed moves to the Attack action, if that lets a dash have the place.
    for (effect, grant), (other_effect, other) in () if weapon else permutations(held, 2):
        emptied = Grant(grant.routines, grant.is_attack_action)
        if len(grant.deeds) == 1 and emptied.allows(deed) and other.allows(grant.deeds[0]):
            _change(play, other_effect, other.after(grant.deeds[0], None))
            _change(play, effect, emptied.after(deed, None))
            return True
    return False


def _change(play: Play, effect: Effect, grant: Grant) -> None:
    effects.end(play, effect, "used")
    give(play, effect.bearer, grant)


CONTENTS: Contents = (Granted,)
