"""Attacks, moves, and all that reacts to them."""

from msgspec.structs import replace

from asalto.engine.rules import (
    ALLY,
    ATTACK,
    DAMAGE,
    DOWN,
    FOE,
    HOSTILE,
    NO_TURN,
    YES_OR_NO,
    AfterChange,
    AfterDamage,
    BeforeHit,
    BeforeRoll,
    Check,
    Choice,
    Condition,
    Contents,
    Feature,
    LeavingCell,
    Play,
    Rule,
    Scene,
    WeaponProperty,
    actor_of,
    counters,
    defence_against,
    effects,
    from_data,
    gear,
    health,
    movement,
    on,
    ranges,
    roll_check,
    roll_damage,
    verb,
    way_for,
    ways,
)
from asalto.events import Action, Modifier, Weapon

from .sheet import SPARKS, SheetFields, WeaponFields
from .spells import ACTION

OPPORTUNITY = Choice("opportunity", YES_OR_NO, default="no")
SHIELD = Choice("shield", YES_OR_NO, default="no", private=True)


def strike(play: Play, name: str, target: str, weapon: Weapon) -> None:
    bonus = Modifier("attack", play.sheet(name).attack)
    check = Check(name, "attack", (ATTACK,), (bonus,), target=target, weapon=weapon)
    result = roll_check(play, replace(check, against=defence_against(play, check, target)))
    if result.met and play.announce(BeforeHit(target, result)).stopped:
        play.resolve("attack", False, name, target, "shielded")
    elif play.resolve("attack", result.met, name, target, "hit" if result.met else "miss"):
        damage = roll_damage(play, weapon.damage, Check(name, DAMAGE, target=target, weapon=weapon))
        health.hurt(play, target, damage, "attack", name)


@verb("attack", "NAME", ACTION, HOSTILE)
def attack(play: Play, action: Action) -> None:
    name = actor_of(action)
    weapon = gear.carried(play, name, action.weapon) if action.weapon else play.main_weapon(name)
    if weapon is None:
        play.refuse("empty-handed", name=name)
    ranges.reach_for(play, name, action.target, weapon.reach, action)
    strike(play, name, action.target, weapon)


@verb("move", "CELL", "move")
def move(play: Play, action: Action) -> None:
    name = actor_of(action)
    way = way_for(play, action, ways.costs_for(play, name))
    movement.move(play, name, "walk", way.path)


class Watchful(WeaponProperty):
    """The opportunity attack, against a foe that steps out of the weapon's reach."""

    @classmethod
    def belongs_to(cls, weapon: Weapon) -> bool:
        return weapon.kind == "melee"

    def is_escaping(self, scene: Scene, moment: LeavingCell) -> bool:
        assert scene.grid is not None
        near, far = (scene.grid.distance(scene.cell(self.bearer), at) for at in (moment.start, moment.end))
        is_down = scene.has(self.bearer, DOWN) or scene.has(moment.subject, DOWN)
        return near <= self.weapon.reach < far and not is_down

    @on(LeavingCell, FOE, when=is_escaping)
    def lash_out(self, play: Play, moment: LeavingCell) -> None:
        if play.choose(OPPORTUNITY, self.bearer, moment.subject) == "yes":
            strike(play, self.bearer, moment.subject, self.weapon)


class Barbed(WeaponProperty):
    @classmethod
    def belongs_to(cls, weapon: Weapon) -> bool:
        return from_data(weapon.traits, WeaponFields).barbs > 0

    @on(BeforeRoll)
    def tear(self, play: Play, moment: BeforeRoll) -> None:
        if DAMAGE in moment.check.tags and moment.check.weapon == self.weapon:
            moment.add(Modifier("barbs", from_data(self.weapon.traits, WeaponFields).barbs))


class Shield(Feature):
    @classmethod
    def is_borne_by(cls, scene: Scene, name: str) -> bool:
        return scene.fields(name, SheetFields).shield

    @on(BeforeHit)
    def raise_it(self, play: Play, moment: BeforeHit) -> None:
        can_pay = counters.left(play, self.bearer, SPARKS) > 0
        if can_pay and play.choose(SHIELD, self.bearer, moment.source) == "yes":
            counters.spend(play, self.bearer, SPARKS)
            moment.stopped = True


class Angry(Condition):
    id = "angry"
    bonus = {ATTACK: 2}


class Loyal(Feature):
    @classmethod
    def is_borne_by(cls, scene: Scene, name: str) -> bool:
        return scene.fields(name, SheetFields).loyal

    @on(AfterDamage, ALLY)
    def take_offence(self, play: Play, moment: AfterDamage) -> None:
        effects.ensure(play, self.bearer, Angry)


class Felled(Condition):
    id = "felled"
    traits = (DOWN, NO_TURN)
    allows_only = ()


class Wounds(Rule):
    @on(AfterChange)
    def derive(self, play: Play, moment: AfterChange) -> None:
        hp = health.left(play, moment.subject)
        effects.derive(play, moment.subject, Felled, hp is not None and hp <= 0)


CONTENTS: Contents = (
    attack,
    move,
    OPPORTUNITY,
    SHIELD,
    Watchful,
    Barbed,
    Shield,
    Angry,
    Loyal,
    Felled,
    Wounds,
)
