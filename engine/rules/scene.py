"""The state as a game's rules read it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NoReturn, TypeVar

from ...events import Effect, Sheet, Weapon
from ...events.text import Message, Term
from ...events.vocabulary.base import Cell
from ...projections.fold import FightState
from ..errors import Refused
from ..space.grid import Grid, grid_of
from .conditions import Condition, Label
from .ruleset import Ruleset

Kind = TypeVar("Kind", bound=Condition)
Fields = TypeVar("Fields")

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
_LABEL = Label()


class Scene:
    def __init__(self, state: FightState, rules: Ruleset) -> None:
        self.state = state
        self.rules = rules

    # Combatants

    def is_present(self, name: str | None) -> bool:
        return name in self.state.combatants.side_of

    def side(self, name: str) -> str:
        return self.state.combatants.side_of[name]

    def are_enemies(self, one: str, other: str) -> bool:
        return self.side(one) != self.side(other)

    def enemies_of(self, name: str) -> Iterator[str]:
        own = self.side(name)
        return (other for other, side in self.state.combatants.side_of.items() if side != own)

    def departed_from_other_than(self, side: str) -> list[str]:
        """Those of other sides who have left since the fight began."""
        return [name for name, its in self.state.combatants.departed.items() if its != side]

    def sheet(self, name: str) -> Sheet:
        return self.state.combatants.sheets[name]

    def ability(self, name: str, ability: str) -> int:
        """The modifier, not the score."""
        sheet = self.sheet(name)
        return sheet.modifiers.get(ability, (sheet.abilities[ability] - 10) // 2)

    def skill(self, name: str, skill: str) -> int:
        if (total := self.sheet(name).skills.get(skill)) is not None:
            return total
        return self.ability(name, self.rules.skills[skill]) if skill in self.rules.skills else 0

    def size(self, name: str) -> int:
        return SIZES.index(self.sheet(name).size)

    def main_weapon(self, name: str) -> Weapon | None:
        holding = self.state.gear.holding[name]
        return self.state.gear.weapons.get(holding[0]) if holding else None

    def options(self, fields: type[Fields]) -> Fields:
        """The house rules in force, as the game's own class."""
        own = getattr(fields, "__slots__", ())
        return fields(**{key: value for key, value in self.state.setting.options.items() if key in own})

    def rolls_real_dice(self, name: str | None) -> bool:
        combatants = self.state.combatants
        if name is None or name not in combatants.side_of:
            return False
        return self.state.setting.lists(
            "table_dice", name, combatants.side_of[name], combatants.group_of[name]
        )

    # Conditions

    def condition_of(self, effect: Effect) -> Condition:
        return _LABEL if effect.label else self.rules.conditions.get(effect.kind, _LABEL)

    def effects(self, name: str) -> list[tuple[Condition, Effect]]:
        """The effects that count: all of those that stack, and the latest of each other kind."""
        counted: dict[object, tuple[Condition, Effect]] = {}
        for effect in self.state.conditions.on(name):
            condition = self.condition_of(effect)
            same = effect.id if condition.stacks else (effect.kind, effect.label and effect.details)
            counted[same] = (condition, effect)
        return list(counted.values())

    def effects_of_kind(self, name: str, kind: type[Kind]) -> list[tuple[Kind, Effect]]:
        return [
            (condition, effect) for condition, effect in self.effects(name) if isinstance(condition, kind)
        ]

    def find_all(self, name: str, kind: type[Condition]) -> list[Effect]:
        """Every application of one condition."""
        return [
            effect for effect in self.state.conditions.on(name) if effect.kind == kind.id and not effect.label
        ]

    def find(self, name: str, kind: type[Condition], target: str | None = None) -> Effect | None:
        """The latest application, or the latest that is aimed at `target`."""
        found = [effect for effect in self.find_all(name, kind) if target in (None, effect.target)]
        return found[-1] if found else None

    def has(self, name: str, trait: str) -> bool:
        return any(trait in self.condition_of(effect).traits for effect in self.state.conditions.on(name))

    # The map

    @property
    def grid(self) -> Grid | None:
        board = self.state.positions.board
        return grid_of(board) if board else None

    def cell(self, name: str) -> Cell:
        """On a map everyone has one."""
        return self.state.positions.at[name]

    def occupant(self, cell: Cell) -> str | None:
        return self.state.positions.occupant.get(cell)

    def beside(self, cell: Cell) -> list[str]:
        grid = self.grid
        return [name for near in grid.neighbours(cell) if (name := self.occupant(near))] if grid else []

    # Words

    def reason(self, code: str, **facts: object) -> Message:
        return self.rules.text(f"refused.{code}", **facts)

    def refuse(self, code: str, **facts: object) -> NoReturn:
        raise Refused(self.reason(code, **facts))

    def length(self, centimetres: int) -> Message:
        unit = self.rules.unit
        return self.rules.text(f"unit.{unit.symbol}", number=unit.of(centimetres))

    def word(self, name: str) -> Term | str:
        return self.rules.text.term(name, "word")

    def verb_name(self, name: str) -> Term | str:
        return self.rules.text.term(name, "verb")

    def condition_name(self, name: str) -> Term | str:
        return self.rules.text.term(name, "condition")

    def weapon_name(self, name: str) -> Term | str:
        return self.rules.text.term(name, "weapon")


def spell_cell(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"
