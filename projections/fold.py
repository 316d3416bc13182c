"""The state of a fight: all its parts, and the fold that brings them up to date. It runs no rules."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, Self, TypeVar

from attrs import Factory, asdict, define, fields, fields_dict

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

_CONTAINERS = frozenset({dict, set})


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
        return type(self)(*[_copy_part(getattr(self, part), names) for part, names in _PARTS.items()])


def _copy_part(part: AnyPart, names: tuple[str, ...]) -> AnyPart:
    values = []
    for name in names:
        value = getattr(part, name)
        values.append(value.copy() if type(value) in _CONTAINERS else value)
    return type(part)(*values)


def _handlers() -> dict[type, list[tuple[str, Callable[[Any, Any], None]]]]:
    handlers: dict[type, list[tuple[str, Callable[[Any, Any], None]]]] = defaultdict(list)
    for part in fields(FightState):
        for handler in vars(part.type).values():
            for kind in getattr(handler, "folds", ()):
                handlers[kind].append((part.name, handler))
    handlers[DeclaredOutline] = handlers[Declared]
    return handlers


_HANDLERS = _handlers()
_PARTS = {name: tuple(fields_dict(type(part))) for name, part in asdict(FightState(), recurse=False).items()}
