"""The words through which this game's rules know of each other: tags, traits and its own hooks."""

from typing import ClassVar

from ...engine.rules.checks import Check, Result
from ...engine.rules.conditions import Condition, Veto
from ...engine.rules.play import Play
from ...engine.rules.scene import Scene
from ...engine.rules.verbs import Verb
from ...events import Action, Effect

# Tags of rolls. The core's ATTACK also covers block, disarm, grapple and aid rolls.
STRIKE = "strike"  # an attack roll against someone's defence
ASSAULT = "assault"  # any use of a weapon against someone
MELEE, RANGED = "melee", "ranged"

# Tags of verbs.
ATTACKS, MOVES = "attacks", "moves"
UPRIGHT = "upright"  # cannot be done from the ground
SPRINTS = "sprints"
STANCE = "stance"
BEFORE_ATTACKING = "before-attacking"
FIRST = "first"  # only as the first thing in a turn

# Traits of conditions.
HELPLESS = "helpless"
RESTRAINED = "restrained"  # cannot block, or answer a trip or a disarm
NO_COUNTER = "no-counter"
LYING = "lying"


class Rule(Condition):
    dodge: ClassVar[int] = 0  # a bonus to defence that is lost along with the sheet's dodge
    loses_dodge: ClassVar[bool] = False
    fixed_defence: ClassVar[int | None] = None

    def forbids_action(self, scene: Scene, effect: Effect, verb: Verb, action: Action) -> Veto:
        """A condition that bars some verbs says why in its own words."""
        if verb.tags.isdisjoint(self.bars):
            return super().forbids_action(scene, effect, verb, action)
        rule = scene.rules.text(f"bars.{self.id}", name=effect.bearer)
        return scene.reason("barred", verb=scene.verb_name(verb.id), rule=rule)

    def denies_dodge(self, scene: Scene, effect: Effect, attacker: str | None) -> bool:
        return self.loses_dodge

    def stops(self, play: Play, effect: Effect, attack: Result) -> bool:
        """Its bearer's chance to stop an attack roll that has just been made."""
        return False

    def struck(self, play: Play, effect: Effect) -> None:
        """After its bearer was hit, or caught in a blast."""

    def attacked(self, play: Play, effect: Effect, check: Check, hit: bool) -> None:
        """After its bearer has made an attack roll on someone."""

    def acted(self, play: Play, effect: Effect, cost: str) -> None:
        """After its bearer has taken an action."""
