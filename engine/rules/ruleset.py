"""What a game supplies."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, ClassVar, Literal, get_args, get_type_hints

from attrs import frozen

from ...events import Action, Expiry, Gauge, Unit
from ...events.text import Catalogue
from ...events.vocabulary.base import Value
from .conditions import DOWN, Condition
from .fields import Length
from .verbs import Verb

if TYPE_CHECKING:
    from .play import Play
    from .scene import Scene


@frozen
class NoFields:
    """For a game that adds nothing to sheets, weapons or options."""


class TurnOrder(ABC):
    """Who plays when. It keeps nothing of its own: all that it knows is on the state."""

    @abstractmethod
    def start(self, play: Play, surprise: str | None) -> None: ...

    @abstractmethod
    def next(self, play: Play, action: Action) -> None: ...

    def joined(self, play: Play, names: Sequence[str]) -> None:  # noqa: B027
        """After late arrivals."""

    @abstractmethod
    def left(self, play: Play, names: Sequence[str]) -> None:
        """After departures from a fight that has started."""

    @abstractmethod
    def after_line(self, play: Play) -> None:
        """Brings the order and the active combatant up to date with what the line changed."""

    def is_up(self, scene: Scene, name: str) -> bool:
        """Whether it may act without any turn being passed first."""
        return scene.state.initiative.active == name

    def has_turn_left(self, scene: Scene, name: str) -> bool:
        return name in scene.state.combatants.side_of and name not in scene.state.initiative.done

    def rounds(self, scene: Scene, count: int) -> Expiry:
        """What `for N rounds` means."""
        return Expiry("round_end", None, count)


class Ruleset(ABC):
    id: ClassVar[str]
    revision: ClassVar[int]
    """Raised by any change that makes a declaration give other events."""

    unit: ClassVar[Unit]
    text: ClassVar[Catalogue]
    modules: ClassVar[Sequence[ModuleType]]
    """Where its verbs and conditions are. A later one replaces an earlier one of the same id."""

    turns: ClassVar[TurnOrder]
    weapon_kinds: ClassVar[Sequence[str]] = ()
    skills: ClassVar[Mapping[str, str]] = {}  # each with its ability
    stats: ClassVar[Sequence[str]] = ()  # what else `check` takes, beside abilities and skills
    objectives: ClassVar[Mapping[str, bool]] = {}  # the ways to win, and whether each names a cell
    clauses: ClassVar[Sequence[str]] = ()  # its own closing clauses, as grammars
    gauges: ClassVar[Sequence[Gauge]] = ()
    diagonals: ClassVar[Literal["alternating", "equal"]] = "equal"
    catalogue: ClassVar[Path | None] = None  # its weapons, in the form of a scenario's

    # attrs classes with the fields that it adds, which scenarios and `set` are checked against
    sheet_fields: ClassVar[type] = NoFields
    weapon_fields: ClassVar[type] = NoFields
    option_fields: ClassVar[type] = NoFields
    top_level_options: ClassVar[Sequence[str]] = ()  # those that a scenario gives outside [options]

    @cached_property
    def verbs(self) -> dict[str, Verb]:
        return {unit.id: unit for unit in self._units() if isinstance(unit, Verb)}

    @cached_property
    def conditions(self) -> dict[str, Condition]:
        kinds = (unit for unit in self._units() if isinstance(unit, type) and issubclass(unit, Condition))
        return {kind.id: kind() for kind in kinds if "id" in vars(kind)}

    @cached_property
    def length_fields(self) -> frozenset[str]:
        """Its sheet fields and options that are lengths, which events hold in centimetres."""
        types = get_type_hints(self.sheet_fields) | get_type_hints(self.option_fields)
        return frozenset(name for name, kind in types.items() if Length in (kind, *get_args(kind)))

    def _units(self) -> Iterator[object]:
        return (unit for module in self.modules for unit in vars(module).values())

    @abstractmethod
    def take_action(self, play: Play, verb: Verb, action: Action) -> None:
        """Plays a verb that has a cost: whose turn it is, what it costs, and then `acting.carry_out`."""

    @abstractmethod
    def derive(self, play: Play, name: str) -> None:
        """Brings a combatant's derived conditions, death among them, into line with the state."""

    def opened(self, play: Play) -> None:  # noqa: B027
        """After the scenario has been laid out."""

    def takes_over_field(self, play: Play, name: str, path: str, value: Value) -> bool:
        """Lets the game give `set` another meaning for one of its fields."""
        return False

    def resists(self, scene: Scene, name: str, amount: int, damage_type: str | None) -> int:
        """What the sheet's resistances leave of some damage."""
        return amount

    def winner(self, scene: Scene) -> tuple[str, str] | None:
        """A side, and the id of how it won."""
        combatants = scene.state.combatants
        standing = [
            side for side, names in combatants.sides.items() if not all(scene.has(n, DOWN) for n in names)
        ]
        if len(standing) == 1 and (len(combatants.sides) > 1 or scene.departed_from_other_than(standing[0])):
            return standing[0], "last-standing"
        return None
