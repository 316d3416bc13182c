"""The class features that need code. Their costs and uses are in `powers/`."""

from typing import ClassVar

from msgspec.structs import replace

from ...engine.rules import (
    ADVANTAGE,
    ATTACK,
    HOSTILE,
    TARGET,
    AfterAction,
    AfterChange,
    AfterRoll,
    BeforeRoll,
    Check,
    Condition,
    Contents,
    Feature,
    Play,
    Result,
    SaveForHalf,
    Scene,
    effects,
    on,
    roll_dice,
)
from ...events import EffectChanged, Rolled, Weapon
from .attacking import Wounding, succeeds
from .conditions import Resisting, known_beside, sees
from .reactions import DEFEND, USE_POWER, agrees, reacts
from .rolls import edge_of
from .sheet import figures_of, has_feature, level_of
from .speed import has_open_turn
from .tags import D20, INCAPACITATED, NO_CONCENTRATION, NO_SPELLS, PHYSICAL, RANGED


class Known(Feature):
    """A rule of those who have the power of its id."""

    id: ClassVar[str]

    @classmethod
    def is_borne_by(cls, scene: Scene, name: str) -> bool:
        return has_feature(scene, name, cls.id)


def has_ally_beside(scene: Scene, name: str, target: str) -> bool:
    return any(other != name and not scene.are_enemies(name, other) for other in known_beside(scene, target))


class Raging(Resisting):
    id = "raging"
    traits = (NO_SPELLS, NO_CONCENTRATION)
    resists = PHYSICAL

    @on(BeforeRoll)
    def strain(self, scene: Scene, moment: BeforeRoll) -> None:
        if "str" in moment.check.tags and ATTACK not in moment.check.tags:
            moment.add(self.as_edge(ADVANTAGE))

    @on(Wounding)
    def smash(self, scene: Scene, moment: Wounding) -> None:
        if "str" in moment.attack.check.tags:
            level = level_of(scene, self.bearer)
            moment.bonuses.append(self.modifier(2 + (level >= 9) + (level >= 16)))

    @on(AfterAction)
    def keep_it_up(self, play: Play, moment: AfterAction) -> None:
        own = self.effect
        is_fought_on = (
            HOSTILE in moment.verb.tags and moment.verb.id != "cast" and has_open_turn(play, own.bearer)
        )
        if is_fought_on and own.source and own.expiry and not own.expiry.left:
            play.emit(EffectChanged(own.bearer, own.id, own.value, replace(own.expiry, left=1)))

    @on(AfterChange)
    def subside(self, play: Play, moment: AfterChange) -> None:
        if play.has(self.bearer, INCAPACITATED):
            effects.end_all(play, self.bearer, Raging)


class Reckless(Condition):
    id = "reckless"
    exposes = {ATTACK: ADVANTAGE}

    @on(BeforeRoll)
    def lunge(self, scene: Scene, moment: BeforeRoll) -> None:
        if ATTACK in moment.check.tags and "str" in moment.check.tags:
            moment.add(self.as_edge(ADVANTAGE))


class Sneaked(Condition):
    """It has dealt its Sneak Attack in this turn, whoever's that is."""

    id = "sneaked"
    listed = False


def sneak_dice(scene: Scene, name: str, weapon: Weapon) -> str | None:
    """What Sneak Attack would add with this weapon."""
    is_apt = has_feature(scene, name, SneakAttack.id) and (
        figures_of(weapon).finesse or weapon.kind == RANGED
    )
    return f"{(level_of(scene, name) + 1) // 2}d6" if is_apt else None


class SneakAttack(Known):
    id = "sneak-attack"

    @on(Wounding)
    def stab(self, play: Play, moment: Wounding) -> None:
        name, made, weapon = self.bearer, moment.attack, moment.attack.check.weapon
        if not (weapon and (dice := sneak_dice(play, name, weapon))) or play.find(name, Sneaked):
            return
        is_flanked = "sneak" in made.action.words or has_ally_beside(play, name, made.target)
        if made.edge + is_flanked > 0 and made.edge >= 0:
            effects.apply(play, name, Sneaked, expiry=effects.until_this_turn_ends(play))
            moment.dice.append((self.id, dice))


class UncannyDodge(Known):
    id = "uncanny-dodge"

    @on(Wounding, TARGET)
    def roll_with_it(self, play: Play, moment: Wounding) -> None:
        if sees(play, self.bearer, moment.subject) and reacts(
            play, DEFEND, self.bearer, moment.subject, self.id
        ):
            moment.halved_by = self.id


class Evasion(Known):
    id = "evasion"

    @on(SaveForHalf)
    def evade(self, scene: Scene, moment: SaveForHalf) -> None:
        if moment.stat == "dex" and not scene.has(self.bearer, INCAPACITATED):
            moment.halves -= 1


class Inspired(Condition):
    """With a die that grows with its bard's level. It is offered only for a roll that it could turn."""

    id = "inspired"

    @on(AfterRoll)
    def lift(self, play: Play, moment: AfterRoll) -> None:
        name, result, bard = self.bearer, moment.result, self.effect.source
        sides = 6 + 2 * min(3, level_of(play, bard) // 5) if bard and play.is_present(bard) else 6
        could_turn = _could_turn(play, result, result._replace(total=result.total + sides))
        if could_turn and agrees(play, USE_POWER, name, None, "bardic-inspiration"):
            effects.end_all(play, name, Inspired, "used")
            added = roll_dice(play, f"1d{sides}", Check(name, "bardic-inspiration"))
            moment.result = result._replace(total=result.total + added)


class HeroicInspiration(Condition):
    """It is offered only for a failed d20 test that a new die could turn."""

    id = "heroic-inspiration"

    @on(AfterRoll)
    def roll_again(self, play: Play, moment: AfterRoll) -> None:
        name, result = self.bearer, moment.result
        if D20 not in result.check.tags or result.against is None or (natural := result.natural) is None:
            return
        rolls = (each for each in reversed(play.events) if isinstance(each, Rolled))
        kept = max(next(each.faces for each in rolls if each.purpose == result.check.purpose))

        def with_die(face: int) -> Result:
            """Of two dice, the lower is the one that is rolled again."""
            face = {1: max(face, kept), 0: face, -1: min(face, kept)}[edge_of(result)]
            return result._replace(natural=face, total=result.total - natural + face)

        if _could_turn(play, result, with_die(20)) and agrees(play, USE_POWER, name, None, self.id):
            effects.end_all(play, name, HeroicInspiration, "used")
            moment.result = with_die(roll_dice(play, "1d20", Check(name, self.id)))


def _could_turn(scene: Scene, result: Result, at_best: Result) -> bool:
    return D20 in result.check.tags and succeeds(scene, at_best) and not succeeds(scene, result)


CONTENTS: Contents = (
    Raging,
    Reckless,
    Sneaked,
    SneakAttack,
    UncannyDodge,
    Evasion,
    Inspired,
    HeroicInspiration,
)
