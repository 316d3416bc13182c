"""Resistance, vulnerability and immunity to a type of damage, by the sheet or by a condition."""

from ...events import Effect, Modifier
from .conditions import Condition
from .moments import BeforeDamage
from .play import Play
from .ruleset import Contents
from .scene import Scene
from .triggers import Rule, on


class Susceptibility(Condition):
    """Its id is also the sheet's field that lists such types."""

    takes = "KIND"
    stacks = True

    @classmethod
    def is_on_sheet(cls, scene: Scene, name: str, kind: str | None) -> bool:
        listed = scene.sheet(name).traits.get(cls.id)
        return isinstance(listed, tuple | list) and kind in listed

    @classmethod
    def applied(cls, scene: Scene, name: str, kind: str | None) -> Effect | None:
        """The latest that covers this type. One that names no type covers all."""
        covering = [each for each in scene.find_all(name, cls) if kind in each.details or not each.details]
        return covering[-1] if covering else None

    @classmethod
    def holds(cls, scene: Scene, name: str, kind: str | None) -> bool:
        return cls.is_on_sheet(scene, name, kind) or cls.applied(scene, name, kind) is not None


class Resistant(Susceptibility):
    id = "resistant"


class Vulnerable(Susceptibility):
    id = "vulnerable"


class Immune(Susceptibility):
    id = "immune"
    takes = "[KNOWN_KIND]"


class Resisting(Rule):
    """Each counts once, however many sources it has: first half, then double, then none."""

    @on(BeforeDamage)
    def change(self, play: Play, moment: BeforeDamage) -> None:
        name, kind = moment.subject, moment.damage_type
        if Resistant.holds(play, name, kind):
            moment.change(Modifier(Resistant.id, moment.amount // 2 - moment.amount))
        if Vulnerable.holds(play, name, kind):
            moment.change(Modifier(Vulnerable.id, moment.amount))
        if effect := Immune.applied(play, name, kind):
            moment.change(Immune(effect).modifier(-moment.amount))
        elif Immune.is_on_sheet(play, name, kind):
            moment.change(Modifier(Immune.id, -moment.amount))


CONTENTS: Contents = (Resistant, Vulnerable, Immune, Resisting)
