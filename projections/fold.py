"""The state of a fight: all its parts, and the fold that brings them up to date. It runs no rules."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, Self, TypeVar, get_origin

from attrs import Factory, define, fields, fields_dict

from ..events import Declared, Event
from .outlines import DeclaredOutline
from .parts.budgets import Budgets
from .parts.combatants import Combatants
from .parts.conditions import Conditions
from .parts.counters import Counters
from .parts.dice import DiceKeys
from .parts.gear import Gear
from .parts.health import Health
from .parts.initiative import Initiative
from .parts.positions import Positions
from .parts.powers import Powers
from .parts.question import PendingQuestion
from .parts.setting import Setting
from .parts.terrain import Terrain

AnyPart = TypeVar("AnyPart")


@define
class FightState:
    setting: Setting = Factory(Setting)
    combatants: Combatants = Factory(Combatants)
    initiative: Initiative = Factory(Initiative)
    budgets: Budgets = Factory(Budgets)
    health: Health = Factory(Health)
    counters: Counters = Factory(Counters)
    conditions: Conditions = Factory(Conditions)
    terrain: Terrain = Factory(Terrain)
    positions: Positions = Factory(Positions)
    gear: Gear = Factory(Gear)
    powers: Powers = Factory(Powers)
    dice: DiceKeys = Factory(DiceKeys)
    pending: PendingQuestion = Factory(PendingQuestion)

    def fold(self, events: Iterable[Event]) -> None:
        for event in events:
            for part, handler in _HANDLERS[type(event)]:
                handler(getattr(self, part), event)

    def copy(self) -> Self:
        """A state that can be folded further without touching this one."""
        return type(self)(*[copy_part(getattr(self, part)) for part, copy_part in _COPIERS.items()])


def _copier(kind: type[AnyPart]) -> Callable[[AnyPart], AnyPart]:
    """For one kind of part. It copies the fields that are declared as a dict or a set, and shares the rest."""
    values_of = attrgetter(*fields_dict(kind), "__class__")  # with one name alone it would give no tuple
    containers = [at for at, field in enumerate(fields(kind)) if get_origin(field.type) in (dict, set)]

    def copy_part(part: AnyPart) -> AnyPart:
        *values, _ = values_of(part)
        for at in containers:
            values[at] = values[at].copy()
        return kind(*values)

    return copy_part


def _handlers() -> dict[type, list[tuple[str, Callable[[Any, Any], None]]]]:
    handlers: dict[type, list[tuple[str, Callable[[Any, Any], None]]]] = defaultdict(list)
    for part in fields(FightState):
        for handler in vars(part.type).values():
            for kind in getattr(handler, "folds", ()):
                handlers[kind].append((part.name, handler))
    handlers[DeclaredOutline] = handlers[Declared]
    return handlers


_HANDLERS = _handlers()
_COPIERS = {part.name: _copier(part.type) for part in fields(FightState)}
