"""The kit for games: all that a game imports, beside `asalto.events`. `docs/kit.md` is its reference.

A game is a `Ruleset` that lists its verbs, its rules and its choices. They look at the fight through a
`Scene`, and change it only by emitting events on a `Play`, mostly through the modules exported here.
"""

from ...events.text.comparing import plain
from ...events.text.owners import common_name
from ...events.text.spellings import id_of
from ...events.vocabulary.base import Cell
from ...projections.parts.gear import without_one
from ..dice.keyed import TIE_BREAK
from ..dice.notation import parse as parse_dice
from ..errors import did_you_mean
from ..space.areas import AT_A_POINT
from ..space.grid import CELL, Grid
from ..space.paths import MeasuredPath, MovementCosts, measure
from ..space.walls import meet
from . import (
    acting,
    aiming,
    areas,
    clock,
    counters,
    deployment,
    effects,
    gear,
    health,
    lingering,
    movement,
    powers,
    ranges,
    resistance,
    resting,
    ways,
)
from .acting import budget, carry_out, require_able, reveal, set_budgets
from .casting import Casting
from .checks import ADVANTAGE, ATTACK, CHECKS, DAMAGE, DISADVANTAGE, SAVES, Check, DiceBonus, Result
from .choices import YES_OR_NO, Choice
from .conditions import DEAD, DOWN, LYING, MOUNTED, NO_HEALING, NO_TURN, UNSEEN, Condition
from .cover import Cover
from .damage import Damage, roll_by_type, roll_damage, roll_damage_repeatedly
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
    PowerName,
    Size,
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
    EffectHolds,
    EffectStart,
    FailedSave,
    LeavingCell,
    Moment,
    Opening,
    SaveForHalf,
    Saving,
    SheetChange,
    TurnEnd,
    TurnStart,
)
from .play import Play, actor_of
from .powers import is_touch
from .readying import REACTION, Readied, reaction_for
from .records import field_types, from_data, required, to_data
from .resistance import Immune, Resistant
from .revisions import Edition, Revision
from .rolling import (
    break_tie,
    defence_against,
    permit,
    rank,
    roll_check,
    roll_d20,
    roll_dice,
    roll_on_table,
)
from .routing import DESTINATION, Allowance, way_for
from .ruleset import Contents, Ruleset
from .saves import check_verb, roll_save
from .scene import Scene, spell_cell
from .sheets import change_sheet
from .slots import LineReader, LineWriter, Slot
from .stat_blocks import BlockEntry, StatBlock, StatBlockReader
from .tactics import Plan, Sandbox, Tactics, play_turn, tactics_of
from .triggers import ALLY, ANYONE, FOE, ITSELF, SELF, SOURCE, TARGET, Feature, Rule, WeaponProperty, on
from .turns import TurnOrder
from .verbs import AIMED, FOR_THE_RECORD, HOSTILE, OWN, PASSES_TIME, PREPARES, Verb, verb

# Promised, with those of their members that the reference lists.
__all__ = [
    "ADVANTAGE",
    "ALLY",
    "ATTACK",
    "CHECKS",
    "DAMAGE",
    "DEAD",
    "DESTINATION",
    "DISADVANTAGE",
    "DOWN",
    "FOE",
    "FOR_THE_RECORD",
    "HOSTILE",
    "ITSELF",
    "NO_TURN",
    "SAVES",
    "SOURCE",
    "TARGET",
    "YES_OR_NO",
    "AfterAction",
    "AfterChange",
    "AfterDamage",
    "AfterRoll",
    "Arrival",
    "BeforeDamage",
    "BeforeHit",
    "BeforeRoll",
    "Check",
    "Choice",
    "Condition",
    "Contents",
    "Damage",
    "Dice",
    "DiceBonus",
    "EffectEnd",
    "EffectStart",
    "Feature",
    "Grid",
    "InitiativeOrder",
    "LeavingCell",
    "Length",
    "LineReader",
    "LineWriter",
    "Moment",
    "Natural",
    "Play",
    "Positive",
    "Result",
    "Revision",
    "Rule",
    "Ruleset",
    "Sandbox",
    "Scene",
    "Slot",
    "Tactics",
    "TurnEnd",
    "TurnStart",
    "Verb",
    "WeaponProperty",
    "actor_of",
    "areas",
    "budget",
    "carry_out",
    "counters",
    "defence_against",
    "effects",
    "from_data",
    "gear",
    "health",
    "movement",
    "on",
    "ranges",
    "require_able",
    "roll_check",
    "roll_damage",
    "roll_dice",
    "roll_save",
    "set_budgets",
    "to_data",
    "verb",
    "way_for",
    "ways",
]

# Not promised: these serve the games that ship and the rest of asalto, and may change in any release.
__all__ += [
    "ABILITIES",
    "AIMED",
    "ANYONE",
    "AT_A_POINT",
    "CELL",
    "FIELD",
    "LYING",
    "MOUNTED",
    "NO_HEALING",
    "OWN",
    "PASSES_TIME",
    "PREPARES",
    "REACTION",
    "SELF",
    "SIZES",
    "TIE_BREAK",
    "UNSEEN",
    "Ability",
    "AfterAttack",
    "AfterHit",
    "AfterMove",
    "Allowance",
    "Attempt",
    "BeforeAction",
    "BeforeEffect",
    "BlockEntry",
    "Casting",
    "Cell",
    "Cover",
    "Defence",
    "Edition",
    "EffectExpiry",
    "EffectHolds",
    "FailedSave",
    "Immune",
    "KindName",
    "MeasuredPath",
    "MovementCosts",
    "Name",
    "Objective",
    "Opening",
    "Place",
    "Plan",
    "PowerName",
    "Readied",
    "Resistant",
    "SaveForHalf",
    "Saving",
    "SheetChange",
    "Size",
    "SkillName",
    "StatBlock",
    "StatBlockReader",
    "TurnOrder",
    "WeaponName",
    "acting",
    "aiming",
    "break_tie",
    "change_sheet",
    "check_verb",
    "clock",
    "common_name",
    "deploy",
    "deployment",
    "did_you_mean",
    "field_types",
    "id_of",
    "is_due",
    "is_seated",
    "is_touch",
    "lingering",
    "measure",
    "meet",
    "parse_dice",
    "permit",
    "plain",
    "play_turn",
    "powers",
    "rank",
    "reaction_for",
    "required",
    "resistance",
    "resting",
    "reveal",
    "roll_by_type",
    "roll_d20",
    "roll_damage_repeatedly",
    "roll_on_table",
    "spell_cell",
    "tactics_of",
    "without_one",
]
