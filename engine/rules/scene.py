"""The state as a game's rules read it."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from typing import NoReturn, TypeVar

from ...events import Effect, Layout, Sheet, Weapon
from ...events.text import Message, Term
from ...events.vocabulary.base import Cell
from ...projections.fold import FightState
from ..errors import Refused
from ..space.grid import CELL, Cells, Grid
from ..space.tilings import WIDEST_SPAN, grid_of
from .conditions import Condition
from .dispatch import heeds, notify
from .fields import ABILITIES, SIZES
from .moments import Moment
from .records import Record, from_data
from .ruleset import Ruleset, placeholders

Kind = TypeVar("Kind", bound=Condition)
AnyMoment = TypeVar("AnyMoment", bound=Moment)


class Scene:
    rules: Ruleset

    def __init__(self, state: FightState, rules: Ruleset) -> None:
        self.state = state
        self.rules = rules
        self.depth = 0  # of moments within moments
        self._layout: Layout | None = None
        self._grid: Grid | None = None

    # Moments

    def announce(self, moment: AnyMoment) -> AnyMoment:
        """Lets every rule that listens to the moment act on it, and hands it back as they left it."""
        if listeners := self.rules.triggers.listeners(self, moment):
            notify(listeners, self, moment)
        return moment

    def is_heard(self, moment: Moment) -> bool:
        """Whether any rule would act on it."""
        return any(heeds(listener, self, moment) for listener in self.rules.triggers.listeners(self, moment))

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

    def fields(self, name: str, kind: type[Record]) -> Record:
        """What the game adds to a sheet, as the game's own class."""
        return from_data(self.sheet(name).traits, kind)

    def ability(self, name: str, ability: str) -> int:
        """The modifier, not the score."""
        sheet = self.sheet(name)
        return sheet.modifiers.get(ability, self.rules.ability_modifier(sheet.abilities[ability]))

    def skill(self, name: str, skill: str) -> int:
        if (total := self.sheet(name).skills.get(skill)) is not None:
            return total
        return self.ability(name, self.rules.skills[skill]) if skill in self.rules.skills else 0

    def stat(self, name: str, stat: str) -> int:
        """An ability's modifier, or a skill's."""
        return self.ability(name, stat) if stat in ABILITIES else self.skill(name, stat)

    def size(self, name: str) -> int:
        return SIZES.index(self.sheet(name).size)

    def main_weapon(self, name: str) -> Weapon | None:
        holding = self.state.gear.holding[name]
        return self.state.gear.weapons.get(holding[0]) if holding else None

    def weapons_in_hand(self, name: str) -> list[Weapon]:
        """The main hand's first. A hand may also hold an object that is no weapon."""
        known = self.state.gear.weapons
        return [known[item] for item in self.state.gear.holding[name] if item in known]

    def options(self, kind: type[Record]) -> Record:
        """The house rules in force, as the game's own class."""
        return from_data(self.state.setting.options, kind)

    def rolls_real_dice(self, name: str | None) -> bool:
        setting = self.state.setting
        return "table_dice" in setting.options and setting.lists("table_dice", *self.names_of(name))

    def names_of(self, name: str | None) -> tuple[str, ...]:
        """Its own, its group's and its side's."""
        combatants = self.state.combatants
        if name is None or name not in combatants.side_of:
            return ()
        return name, combatants.group_of[name], combatants.side_of[name]

    # Conditions. Rules ask of them all the time, and loops are several times quicker than generators.

    def conditions(self, name: str, among: Container[type[Condition]] | None = None) -> list[Condition]:
        """Those that count: every application of those that stack, and the latest of each other kind."""
        counted: dict[object, Condition] = {}
        for effect in self.state.conditions.by_bearer.get(name, ()):
            kind = self.rules.kind_of(effect)
            if among is None or kind in among:
                nature = (effect.kind, effect.label and (effect.details, effect.riders))
                counted[effect.id if kind.stacks else nature] = kind(effect)
        return list(counted.values())

    def conditions_of_kind(self, name: str, kind: type[Kind]) -> list[Kind]:
        """The same, of one class and its subclasses."""
        return [condition for condition in self.conditions(name) if isinstance(condition, kind)]

    def current(self, effect: Effect) -> Effect | None:
        """The effect as it now stands, if it has not ended."""
        for other in self.state.conditions.on(effect.bearer):
            if other.id == effect.id:
                return other
        return None

    def find_all(self, name: str, kind: type[Condition]) -> list[Effect]:
        """Every application of one condition."""
        found = []
        for effect in self.state.conditions.by_bearer.get(name, ()):
            if effect.kind == kind.id and not effect.label:
                found.append(effect)
        return found

    def find(self, name: str, kind: type[Condition], target: str | None = None) -> Effect | None:
        """The latest application, or the latest that is aimed at `target`."""
        for effect in reversed(self.state.conditions.by_bearer.get(name, ())):
            if effect.kind == kind.id and not effect.label and target in (None, effect.target):
                return effect
        return None

    def has(self, name: str, trait: str) -> bool:
        for effect in self.state.conditions.by_bearer.get(name, ()):
            if effect.kind in self.rules.kinds_with.get(trait, ()) and not effect.label:
                return True
        return False

    # The map

    @property
    def grid(self) -> Grid | None:
        layout = self.state.terrain.layout
        if layout is not self._layout:  # an equal one would be compared wall by wall
            self._layout, self._grid = layout, grid_of(layout) if layout else None
        return self._grid

    def require_grid(self) -> Grid:
        return self.grid or self.refuse("needs-map")

    @property
    def has_footprints(self) -> bool:
        is_on = self.state.setting.options.get("footprints", self.rules.footprints)
        return bool(is_on and (grid := self.grid) and not grid.is_shared)

    def span(self, name: str) -> int:
        """How many cells across it is."""
        span = self.state.combatants.spans.get(name)
        return span if span and self.has_footprints else 1

    def cell(self, name: str) -> Cell:
        """On a map everyone has one."""
        return self.state.positions.at[name]

    def cells(self, name: str, at: Cell | None = None) -> Cells:
        """All that it covers, or would cover `at` another."""
        state = self.state
        if state.terrain.layout and name not in state.combatants.spans:
            return (at or state.positions.at[name],)
        return self.require_grid().footprint(at or self.cell(name), self.span(name))

    def occupants(self, cell: Cell) -> tuple[str, ...]:
        """Except on a line, nobody ends a move in another's cell by choice. One may be stopped there."""
        standing, large = self.state.positions.occupants, self.state.combatants.spans
        if not (large and self.has_footprints and (grid := self.grid)):
            return standing.get(cell, ())
        near = [(at, name) for at in grid.within_span(cell) if at in standing for name in standing[at]]
        return tuple(
            [name for at, name in near if at == cell or (name in large and cell in self.cells(name))]
        )

    def others_at(self, name: str, at: Cell) -> list[str]:
        """Those in whose way it would stand there."""
        grid = self.grid
        return self._others_in(self.cells(name, at), name) if grid and not grid.is_shared else []

    def distance(self, one: str, other: str) -> int:
        """Between their nearest cells. Without a map, everyone is at hand."""
        return grid.gap(self.cells(one), self.cells(other)) if (grid := self.grid) else 0

    def distance_to_cell(self, name: str, cell: Cell | None) -> int:
        return grid.gap(self.cells(name), (cell,)) if cell and (grid := self.grid) else 0

    def beside(self, name: str, at: Cell | None = None) -> list[str]:
        """Those who stand next to it, or to where it stood, with no wall between."""
        return self._others_in(grid.bordering(self.cells(name, at)), name) if (grid := self.grid) else []

    def within(self, cells: Cells, reach: int) -> list[str]:
        """Those who are at most so far from a footprint, whatever lies between, in the order they joined."""
        grid, everyone = self.require_grid(), self.state.combatants.side_of
        near: Iterable[str] = everyone
        across = reach // CELL + (2 * WIDEST_SPAN if self.state.combatants.spans else 0)
        if across**2 < len(everyone):  # then it is quicker to look at the cells around
            standing = self.state.positions.occupants
            found = {name for at in standing.keys() & grid.window(cells[0], across) for name in standing[at]}
            near = filter(found.__contains__, everyone)
        return [name for name in near if grid.gap(cells, self.cells(name)) <= reach]

    def _others_in(self, cells: Cells, name: str) -> list[str]:
        others = []
        for cell in cells:
            for other in self.occupants(cell):
                if other != name and other not in others:
                    others.append(other)
        return others

    # Words

    def refuse(self, code: str, **facts: object) -> NoReturn:
        # It is put into words only later, where a fact that it lacks could not be laid to the game.
        for template in self.rules.text.sections["refused"][code].values():
            if lacking := placeholders(template).difference(facts):
                raise LookupError(f"the message refused.{code} is not given {min(lacking)}")
        raise Refused(self.rules.text(f"refused.{code}", **facts))

    def length(self, centimetres: int) -> Message:
        return self.rules.length(centimetres)

    def word(self, name: str) -> Term | str:
        return self.rules.text.term(name, "word")

    def verb_name(self, name: str) -> Term | str:
        return self.rules.text.term(name, "verb")

    def condition_name(self, name: str) -> Term | str:
        return self.rules.text.term(name, "condition")

    def power_name(self, name: str) -> Term | str:
        return self.rules.text.term(name, "power")

    def weapon_name(self, name: str) -> Term | str:
        return self.rules.text.term(name, "weapon")


def spell_cell(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"
