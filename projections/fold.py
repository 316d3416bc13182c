"""The state of a fight: all its parts, and the fold that brings them up to date. It runs no rules."""

from collections.abc import Callable, Iterable
from itertools import starmap
from typing import Any, get_origin

from attrs import Factory, define, fields

from ..events import Declared, Event
from ..events.codec import EVENT_TYPES
from .outlines import OUTLINED_TYPES, DeclaredOutline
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

    def copy(self) -> "FightState":
        """A state that can be folded further without touching this one."""
        return _COPY(self)


def _copier() -> Callable[[FightState], FightState]:
    """It copies each field that is declared as a dict or a set, and shares the rest.

    Every line copies the state twice. Written out as one expression, that takes a third of a loop's time.
    """

    def copied(part: str, kind: type) -> str:
        values = (
            f"state.{part}.{field.name}" + (".copy()" if get_origin(field.type) in (dict, set) else "")
            for field in fields(kind)
        )
        return f"{part}({', '.join(values)})"

    kinds = {part.name: part.type for part in fields(FightState)}
    source = f"lambda state: FightState({', '.join(starmap(copied, kinds.items()))})"
    copy: Callable[[FightState], FightState] = eval(source, {"FightState": FightState, **kinds})
    return copy


def _handlers() -> dict[type, list[tuple[str, Callable[[Any, Any], None]]]]:
    handlers: dict[type, list[tuple[str, Callable[[Any, Any], None]]]] = {
        kind: [] for kind in (*EVENT_TYPES.values(), *OUTLINED_TYPES.values())
    }
    for part in fields(FightState):
        for handler in vars(part.type).values():
            for kind in getattr(handler, "folds", ()):
                handlers[kind].append((part.name, handler))
    handlers[DeclaredOutline] = handlers[Declared]
    return handlers


_HANDLERS = _handlers()
_COPY = _copier()
