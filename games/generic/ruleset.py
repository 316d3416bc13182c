"""The whole game: initiative, health, and attacks against defence, with no limit on actions."""

from attrs import frozen
from msgspec.structs import replace

from ...engine.rules import (
    ATTACK,
    CHECKS,
    DAMAGE,
    DESTINATION,
    DOWN,
    HOSTILE,
    NO_TURN,
    AfterChange,
    Check,
    Condition,
    Dice,
    InitiativeOrder,
    Play,
    Rule,
    Ruleset,
    Scene,
    Verb,
    acting,
    actor_of,
    check_verb,
    defence_against,
    effects,
    gear,
    health,
    movement,
    on,
    ranges,
    roll_check,
    roll_damage,
    roll_dice,
    verb,
    way_for,
    ways,
)
from ...events import Action, Modifier, Unit, Weapon

FREE = "free"  # the one cost, which nothing keeps count of
INITIATIVE = "initiative"


@frozen
class SheetFields:
    initiative: int = 0


@frozen
class Options:
    initiative: Dice = Dice("1d20")
    group_initiative: bool = False


class ByInitiative(InitiativeOrder):
    def roll(self, play: Play, name: str) -> int:
        check = Check(name, INITIATIVE, base=(Modifier("initiative", self.modifier(play, name)),))
        return roll_dice(play, play.options(Options).initiative, check)

    def modifier(self, scene: Scene, name: str) -> int:
        return scene.fields(name, SheetFields).initiative


class Down(Condition):
    id = "down"
    traits = (DOWN, NO_TURN)
    allows_only = ()


class Wounds(Rule):
    """Without `hp` on the sheet, it is for the game master to apply `down`."""

    @on(AfterChange)
    def derive(self, play: Play, moment: AfterChange) -> None:
        hp = play.state.health.hp[moment.subject]
        effects.derive(play, moment.subject, Down, hp is not None and hp <= 0)


@verb("attack", "NAME", FREE, HOSTILE)
def attack(play: Play, action: Action) -> None:
    name, target = actor_of(action), action.target
    weapon = _weapon_for(play, action)
    if target == name:
        play.refuse("own-target", name=name)
    ranges.require_line_of_effect(play, name, target)
    check = Check(name, "attack", (ATTACK,), _attack_bonus(play, name, weapon), target=target, weapon=weapon)
    start = len(play.events)
    result = roll_check(play, replace(check, against=defence_against(play, check, target)))
    hit = play.resolve("attack", result.met, name, target, "hit" if result.met else "miss")
    play.judged_since(start)
    if not hit:
        return
    if weapon is None:
        play.remind("no-weapon", name, target)
    else:
        damage = roll_damage(play, weapon.damage, Check(name, DAMAGE, target=target, weapon=weapon))
        health.hurt(play, target, damage, "attack", name, weapon.damage_type)


def _weapon_for(scene: Scene, action: Action) -> Weapon | None:
    """Any that the actor carries will do, in hand or not."""
    if action.weapon is None:
        return scene.main_weapon(actor_of(action))
    return None if action.weapon == gear.UNARMED else gear.carried(scene, actor_of(action), action.weapon)


def _attack_bonus(scene: Scene, name: str, weapon: Weapon | None) -> tuple[Modifier, ...]:
    if weapon and weapon.to_hit is not None:
        return (Modifier("to_hit", weapon.to_hit),)
    return Modifier("attack", scene.sheet(name).attack), Modifier("weapon", weapon.bonus if weapon else 0)


@verb("move", DESTINATION, FREE)
def move(play: Play, action: Action) -> None:
    name = actor_of(action)
    way = way_for(play, action, ways.costs_for(play, name))
    if play.grid and not way.path:
        play.refuse("length-on-map")
    movement.move(play, name, "walk", way.path, way.length)


@check_verb("STAT [dc N]")
def check(play: Play, action: Action) -> None:
    name, stat = actor_of(action), action.subject or ""
    bonus = Modifier(stat, play.stat(name, stat))
    result = roll_check(play, Check(name, stat, (CHECKS,), (bonus,), against=action.number))
    if action.number is not None:
        play.resolve("check", result.met, name)


class Generic(Ruleset):
    id = "generic"
    unit = Unit("ft", 30)
    turns = ByInitiative()
    contents = (Down, Wounds, attack, move, check)
    secret_rolls = (INITIATIVE,)
    footprints = True

    weapon_kinds = ("melee", "ranged")
    sheet_fields = SheetFields
    option_fields = Options

    def take_action(self, play: Play, verb: Verb, action: Action) -> None:
        """Anyone may act at any time: what a turn allows is for the table's own game to say."""
        acting.require_able(play, verb, action)
        acting.carry_out(play, verb, action)
