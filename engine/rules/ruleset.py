"""What a game supplies."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from inspect import getfile
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeAlias

from attrs import frozen

from ...events import Action, Effect, Gauge, Modifier, Power, Sheet, Unit, Weapon
from ...events.text import Catalogue, Message
from .. import limits
from ..errors import TEXT
from .checks import SAVES, Check, Result
from .choices import Choice
from .conditions import DOWN, Condition, Label
from .dispatch import TriggerIndex
from .fields import PowerName
from .records import field_types, length_paths
from .revisions import CORE, CORE_REVISIONS, Edition, Revision
from .stat_blocks import StatBlockReader
from .triggers import Rule
from .turns import TurnOrder
from .verbs import Verb

if TYPE_CHECKING:
    from .play import Play
    from .scene import Scene
    from .tactics import Tactics

Contents: TypeAlias = Sequence[Verb | type[Rule] | Choice]


@frozen
class NoFields:
    """For a game that adds nothing to sheets, weapons, powers or options."""


@cache
def placeholders(template: str) -> frozenset[str]:
    return frozenset(name for _, name, _, _ in Formatter().parse(template) if name is not None)


class Ruleset(ABC):
    """A game. Its entry point in the group `asalto.games` has its `id` for a name, and names its class.

    Beside the class's module it may have `messages/*.toml`, a catalogue `weapons.toml` in the form of a
    scenario's weapons, `powers/*.toml`, `creatures/*.toml`, and a demo in `demo.toml` and `demo.txt`.
    """

    id: ClassVar[str]
    unit: ClassVar[Unit]
    turns: ClassVar[TurnOrder]
    contents: ClassVar[Contents]
    """Its verbs, rules and choices. One that has the id of a common or an earlier one replaces it."""
    revisions: ClassVar[Sequence[Revision]] = ()
    tactics: ClassVar[type[Tactics] | None] = None  # how `simulate` plays it, if not by plain attacks
    stat_blocks: ClassVar[
        Callable[[Any, Mapping[str, Weapon], Mapping[str, Power]], StatBlockReader] | None
    ] = None
    """A method that makes its reader of stat blocks, given the weapons and the powers that it ships."""
    secret_rolls: ClassVar[Collection[str]] = ()  # the purposes of the other sides' d20s that players miss

    costs: ClassVar[Sequence[str]] = ("action", "free")  # those that a power may have, the ordinary one first
    weapon_kinds: ClassVar[Sequence[str]] = ("melee",)
    weapon_figures: ClassVar[Mapping[str, Collection[str]]] = {}  # by kind, those that `help` always gives
    skills: ClassVar[Mapping[str, str]] = {}  # each with its ability
    stats: ClassVar[Sequence[str]] = ()  # what else the slot `STAT` takes, beside abilities and skills
    objectives: ClassVar[Mapping[str, bool]] = {}  # the ways to win, and whether each names a cell
    clauses: ClassVar[Sequence[str]] = ()  # its own closing clauses, as grammars
    gauges: ClassVar[Sequence[Gauge]] = ()
    diagonals: ClassVar[Literal["alternating", "equal"]] = "equal"
    rounds_a_minute: ClassVar[int | None] = None  # if given, long durations are told by the clock
    ability_scores: ClassVar[tuple[int, int]] = (0, limits.NUMBER)  # the least and the greatest
    least_health: ClassVar[int | None] = None
    improvises_powers: ClassVar[bool] = False  # whether lines and sheets may name one that is not defined
    footprints: ClassVar[bool] = False  # whether the large take several cells, unless the option says
    everyday_conditions: ClassVar[Collection[str]] = ()  # where it has many, those that the desk offers first
    everyday_fields: ClassVar[Sequence[str]] = ("abilities", "attack", "initiative")  # a new sheet's first

    # attrs classes with the fields that it adds, which scenarios and `set` are checked against
    sheet_fields: ClassVar[type] = NoFields
    weapon_fields: ClassVar[type] = NoFields
    power_fields: ClassVar[type] = NoFields
    option_fields: ClassVar[type] = NoFields
    top_level_options: ClassVar[Sequence[str]] = ()  # those that a scenario gives outside [options]

    def __init__(self, common: Contents) -> None:
        """`common` is what every game has."""
        everything = [*common, *self.contents]
        rules = list(dict.fromkeys(each for each in everything if isinstance(each, type)))
        self.folder = Path(getfile(type(self))).parent
        self.text = Catalogue(getfile(type(self)), "messages", TEXT)
        self.revision = self.revisions[-1].number if self.revisions else 1
        self.edition = Edition(CORE, self.revision)
        self.verbs = {each.id: each for each in everything if isinstance(each, Verb)}
        self.choices = {each.id: each for each in everything if isinstance(each, Choice)}
        self.conditions = {kind.id: kind for kind in rules if issubclass(kind, Condition)}
        self.kinds_with: dict[str, set[str]] = {}  # the conditions' ids, by trait
        for kind in self.conditions.values():
            for trait in kind.traits:
                self.kinds_with.setdefault(trait, set()).add(kind.id)
        self.triggers = TriggerIndex([*rules, Label])
        self.length_fields = {*length_paths(self.sheet_fields), *length_paths(self.option_fields)}
        types = field_types(self.sheet_fields)
        self.power_lists = [field for field, kind in types.items() if kind == tuple[PowerName, ...]]

    def powers_listed(self, sheet: Sheet) -> list[str]:
        """In the game's own fields."""
        lists = (sheet.traits.get(field) for field in self.power_lists)
        return [name for listed in lists if isinstance(listed, tuple) for name in listed]

    def attacks_left(self, scene: Scene, name: str) -> int:
        """Of an action that it has begun. It is only shown."""
        return 0

    def belongs_in(self, field: str, power: Power) -> bool:
        """Whether a form offers it for that one of the sheet's lists of powers."""
        return True

    def kind_of(self, effect: Effect) -> type[Condition]:
        return Label if effect.label else self.conditions.get(effect.kind, Label)

    def revisions_since(self, edition: Edition) -> list[Revision]:
        """The core's and the game's."""
        core = [each for each in CORE_REVISIONS if each.number > edition.core]
        return core + [each for each in self.revisions if each.number > edition.game]

    def length(self, centimetres: int) -> Message:
        """In the game's unit, and in words."""
        unit = self.unit
        key = f"unit.{unit.symbol}" if f"unit.{unit.symbol}" in self.text else "unit.other"
        return self.text(key, number=unit.of(centimetres), symbol=unit.symbol)

    @abstractmethod
    def take_action(self, play: Play, verb: Verb, action: Action) -> None:
        """Plays a verb that has a cost: whose turn it is, what it costs, and then `acting.carry_out`."""

    def ability_modifier(self, score: int) -> int:
        return (score - 10) // 2

    def save_check(self, scene: Scene, name: str, stat: str, kind: str | None) -> Check:
        """A save against damage, a power or a label. `kind` is the type of the damage."""
        bonus = scene.stat(name, stat)
        return Check(name, stat, (SAVES,), (Modifier(stat, bonus),))

    def save_tags(self, effect: Effect) -> Collection[str]:
        """What else the save that ends an effect is tagged with."""
        return ()

    def power_attack(self, scene: Scene, check: Check, power: Power) -> Check:
        """A power's attack roll with the game's own tags. Left without `against`, it is against defence."""
        return check

    def is_cast(self, power: Power) -> bool:
        """Whether a sentence that plays it is told with `cast`, and not with `use`."""
        return True

    def has_friendly_fire(self, scene: Scene) -> bool:
        """Whether a harmful area catches its user's side too."""
        return True

    def succeeds(self, result: Result) -> bool:
        """For those two rolls."""
        return result.met

    def winner(self, scene: Scene) -> tuple[str, str] | None:
        """A side, and the id of how it won."""
        sides = scene.state.combatants.sides
        standing = []
        for side, names in sides.items():
            for name in names:
                if not scene.has(name, DOWN):
                    standing.append(side)
                    break
        if len(standing) == 1 and (len(sides) > 1 or scene.departed_from_other_than(standing[0])):
            return standing[0], "last-standing"
        return None
