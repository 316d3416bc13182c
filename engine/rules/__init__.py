"""The kit for games: all that a game imports, beside `asalto.events`. It is provisional, and may change.

A game is a `Ruleset` that lists its verbs, its rules and its choices. They look at the fight through a
`Scene`, and change it only by emitting events on a `Play`, mostly through the modules exported here.
"""

from ...events.text.comparing import plain
from ...events.vocabulary.base import Cell
from ...projections.parts.gear import without_one
from ..dice.keyed import TIE_BREAK
from ..space.grid import CELL, DROP, WALL, Grid
from ..space.paths import MeasuredPath, MovementCosts, measure
from . import acting, clock, counters, effects, gear, health, lingering, movement, powers, resistance
from .acting import budget, carry_out, require_able, require_started, reveal, set_budgets, take_in
from .checks import ADVANTAGE, ATTACK, CHECKS, DAMAGE, DISADVANTAGE, SAVES, Check, DiceBonus, Factor, Result
from .choices import YES_OR_NO, Choice
from .conditions import DEAD, DOWN, LYING, MOUNTED, NO_TURN, UNSEEN, Condition
from .cover import Cover
from .damage import Damage, roll_damage
from .deployment import deploy
from .dispatch import FIELD
from .fields import (
    ABILITIES,
    SIZES,
    Ability,
    Dice,
    KindName,
    Length,
    Name,
    Natural,
    Objective,
    Place,
    Positive,
    SkillName,
    WeaponName,
)
from .initiative import InitiativeOrder, is_due, is_seated
from .moments import (
    AfterAction,
    AfterAttack,
    AfterChange,
    AfterDamage,
    AfterHit,
    AfterMove,
    AfterRoll,
    Arrival,
    Attempt,
    BeforeAction,
    BeforeDamage,
    BeforeEffect,
    BeforeHit,
    BeforeRoll,
    Defence,
    EffectEnd,
    EffectExpiry,
    EffectStart,
    LeavingCell,
    Moment,
    Opening,
    TurnEnd,
    TurnStart,
)
from .play import Play, actor_of
from .powers import is_touch
from .records import field_types, from_data, to_data
from .resistance import Immune, Resistant
from .revisions import Edition, Revision
from .rolling import break_tie, defence_against, permit, rank, roll_check, roll_d20, roll_dice, roll_on_table
from .ruleset import Contents, Ruleset
from .saves import check_verb, roll_save
from .scene import Scene, spell_cell
from .sheets import change_sheet
from .slots import LineReader, LineWriter, Slot
from .tactics import Plan, Sandbox, Tactics, play_turn
from .triggers import ALLY, ANYONE, FOE, ITSELF, SELF, SOURCE, TARGET, Feature, Rule, WeaponProperty, on
from .turns import TurnOrder
from .verbs import AIMED, HOSTILE, OWN, PASSES_TIME, PREPARES, Verb, verb

__all__ = [
    "ABILITIES",
    "ADVANTAGE",
    "AIMED",
    "ALLY",
    "ANYONE",
    "ATTACK",
    "CELL",
    "CHECKS",
    "DAMAGE",
    "DEAD",
    "DISADVANTAGE",
    "DOWN",
    "DROP",
    "FIELD",
    "FOE",
    "HOSTILE",
    "ITSELF",
    "LYING",
    "MOUNTED",
    "NO_TURN",
    "OWN",
    "PASSES_TIME",
    "PREPARES",
    "SAVES",
    "SELF",
    "SIZES",
    "SOURCE",
    "TARGET",
    "TIE_BREAK",
    "UNSEEN",
    "WALL",
    "YES_OR_NO",
    "Ability",
    "AfterAction",
    "AfterAttack",
    "AfterChange",
    "AfterDamage",
    "AfterHit",
    "AfterMove",
    "AfterRoll",
    "Arrival",
    "Attempt",
    "BeforeAction",
    "BeforeDamage",
    "BeforeEffect",
    "BeforeHit",
    "BeforeRoll",
    "Cell",
    "Check",
    "Choice",
    "Condition",
    "Contents",
    "Cover",
    "Damage",
    "Defence",
    "Dice",
    "DiceBonus",
    "Edition",
    "EffectEnd",
    "EffectExpiry",
    "EffectStart",
    "Factor",
    "Feature",
    "Grid",
    "Immune",
    "InitiativeOrder",
    "KindName",
    "LeavingCell",
    "Length",
    "LineReader",
    "LineWriter",
    "MeasuredPath",
    "Moment",
    "MovementCosts",
    "Name",
    "Natural",
    "Objective",
    "Opening",
    "Place",
    "Plan",
    "Play",
    "Positive",
    "Resistant",
    "Result",
    "Revision",
    "Rule",
    "Ruleset",
    "Sandbox",
    "Scene",
    "SkillName",
    "Slot",
    "Tactics",
    "TurnEnd",
    "TurnOrder",
    "TurnStart",
    "Verb",
    "WeaponName",
    "WeaponProperty",
    "acting",
    "actor_of",
    "break_tie",
    "budget",
    "carry_out",
    "change_sheet",
    "check_verb",
    "clock",
    "counters",
    "defence_against",
    "deploy",
    "effects",
    "field_types",
    "from_data",
    "gear",
    "health",
    "is_due",
    "is_seated",
    "is_touch",
    "lingering",
    "measure",
    "movement",
    "on",
    "permit",
    "plain",
    "play_turn",
    "powers",
    "rank",
    "require_able",
    "require_started",
    "resistance",
    "reveal",
    "roll_check",
    "roll_d20",
    "roll_damage",
    "roll_dice",
    "roll_on_table",
    "roll_save",
    "set_budgets",
    "spell_cell",
    "take_in",
    "to_data",
    "verb",
    "without_one",
]
