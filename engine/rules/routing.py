"""Finding the way that a line asks for: to a cell, towards or away from someone, or by a bare length."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, pairwise, takewhile
from math import inf
from operator import itemgetter
from typing import NamedTuple, NoReturn

from ...events import Action
from ...events.vocabulary.base import Cell
from .. import limits
from ..space.grid import CELL, Cells
from ..space.paths import MeasuredPath, MovementCosts, Search, can_step, measure, measure_within
from .play import actor_of
from .scene import Scene, spell_cell
from .ways import costs_for, line_away, line_through, require_elsewhere, require_free, straight_way

DESTINATION = "(CELL|LENGTH [HEADING]|HEADING [LENGTH]|all)"
"""The grammar of all that `way_for` takes."""


class Allowance(NamedTuple):
    """The most that a move may cost, and the game's refusal of one that costs at least so much."""

    most: int
    refuse: Callable[[int], NoReturn]


def way_for(
    scene: Scene,
    action: Action,
    costs: MovementCosts,
    allowance: Allowance | None = None,
    *,
    along: Sequence[str] = (),
    straight: bool = False,
) -> MeasuredPath:
    """Those who come `along` keep their places beside the mover. A bare length leads to no cell."""
    grid, name, other = scene.grid, actor_of(action), action.towards or action.away_from
    if other == name:
        scene.refuse("own-target", name=name)
    if grid and (action.cell or other):
        mover = Mover(scene, name, costs, along)
        if action.cell:
            way = mover.straight_to(action.cell) if straight else mover.to(action.cell, allowance)
        else:
            way = mover.heading(action, allowance.most if allowance else inf, straight)
    elif grid and (grid.is_shared or "all" in action.words):
        scene.refuse("which-way")
    else:
        is_all_out = straight or action.away_from or "all" in action.words
        way = _unmapped(action, costs.least_price, allowance if is_all_out else None)
    if allowance and way.cost > allowance.most:
        allowance.refuse(way.cost)
    return way


def _unmapped(action: Action, price: int, all_out: Allowance | None) -> MeasuredPath:
    """With no length given, one who flees or runs goes as far as it can. Others are within reach as it is."""
    length = action.length if action.length is not None else all_out.most // price if all_out else 0
    return MeasuredPath((), length, price * length)


class Mover:
    """One combatant on a map, with any who go along."""

    def __init__(self, scene: Scene, name: str, costs: MovementCosts, along: Sequence[str] = ()) -> None:
        self._scene, self._grid, self._name = scene, scene.require_grid(), name
        self._start, self._own_costs = scene.cell(name), costs
        party = {name, *along}  # they make way for each other
        self._along = {other: costs_for(scene, other, passes=party.__contains__) for other in along}
        self._costs = costs._replace(is_blocked=self._stops_anyone) if along else costs

    def to(self, cell: Cell, allowance: Allowance | None) -> MeasuredPath:
        """The cheapest way. The search ends as soon as none could be within the allowance."""
        scene, party = self._scene, (self._name, *self._along)
        require_elsewhere(scene, self._name, cell, party)
        for other in self._along:
            require_free(scene, other, self._place_of(other, cell), party)
        search = Search(self._grid, self._start, self._costs, cell)
        for lead in search:
            if allowance and lead.at_best > allowance.most:
                allowance.refuse(lead.at_best)
            if lead.cell == cell:
                return search.way_to(lead)
        return scene.refuse("no-way", name=self._name, cell=spell_cell(cell))

    def straight_to(self, cell: Cell) -> MeasuredPath:
        require_elsewhere(self._scene, self._name, cell)
        return straight_way(self._scene, self._name, self._grid.line(self._start, cell), self._costs)

    def heading(self, action: Action, most: float, straight: bool) -> MeasuredPath:
        """As far as the line's length, which it must then pay for; without one, as far as it can pay."""
        scene, name, other = self._scene, self._name, action.towards or action.away_from or ""
        longest, dearest = (inf, most) if action.length is None else (action.length, inf)
        if action.towards:
            path = self._towards(other, straight)
        elif min(longest, dearest) == inf:
            scene.refuse("how-far", name=other)
        elif straight or self._grid.is_shared:
            path = self._unhindered(line_away(scene, name, other))
        else:
            path = self._away_from(scene.cells(other), longest, dearest)
        way = self.within(path, longest, dearest)
        return way if way.path else scene.refuse("no-headway", name=name, other=other)

    def within(self, path: Iterable[Cell], longest: float, dearest: float) -> MeasuredPath:
        """Cut back to a length and a cost, and to where it can stop."""
        stops = list(measure_within(self._grid, self._start, path, self._costs, longest, dearest).path)
        while stops and not self._can_stop(stops[-1]):
            stops.pop()
        return measure(self._grid, self._start, stops, self._costs)

    def can_strike(self, at: Cell, target: Cells, reach: int) -> bool:
        own = self._grid.footprint(at, self._costs.span)
        return self._grid.gap(own, target) <= reach and self._grid.has_line(own, target)

    def into_reach(self, targets: Sequence[Cells], reach: int, detour: float = inf) -> Sequence[Cell]:
        """To where it could strike any, searching towards the first; failing that, as near as it gets."""
        own = self._scene.cells(self._name)
        _, goal = self._grid.nearest(own, targets[0])
        by_gap = sorted(((self._grid.gap(own, target), target) for target in targets), key=itemgetter(0))
        search = Search(self._grid, self._start, self._costs, goal)
        dearest = (self._grid.distance(self._start, goal) + detour) * self._costs.least_price
        closest = None
        for lead in takewhile(lambda lead: lead.at_best <= dearest, search):
            if closest is None or self._can_stop(lead.cell):
                # Two ways' odd diagonals may add up to a cell more.
                furthest = self._grid.distance(self._start, lead.cell) + reach + CELL
                near = by_gap[: bisect(by_gap, furthest, key=itemgetter(0))]
                if any(self.can_strike(lead.cell, target, reach) for _, target in near):
                    return search.way_to(lead).path
                if closest is None or lead.to_go < closest.to_go:
                    closest = lead
        return search.way_to(closest).path if closest else ()

    def _towards(self, other: str, straight: bool) -> Iterable[Cell]:
        scene, target = self._scene, self._scene.cells(other)
        weapon = scene.main_weapon(self._name)
        reach = max(CELL, weapon.reach if weapon and weapon.kind == "melee" else 0)
        if self.can_strike(self._start, target, reach):
            scene.refuse("already-within-reach", name=self._name, other=other)
        if not (straight or self._grid.is_shared):
            return self.into_reach([target], reach, limits.DETOUR * CELL)
        steps = pairwise(chain([self._start], self._unhindered(line_through(scene, self._name, other))))
        return (
            cell for _, cell in takewhile(lambda step: not self.can_strike(step[0], target, reach), steps)
        )

    def _away_from(self, other: Cells, longest: float, dearest: float) -> Sequence[Cell]:
        """To the furthest cell from it, by the way that spends least of what is limited."""
        grid, costs = self._grid, self._costs
        if longest < inf:
            costs = costs._replace(is_difficult=lambda _: False, always_double=False, surcharge=0)
        search = Search(grid, self._start, costs)

        def remoteness(at: Cell) -> tuple[int, int]:
            own, theirs = grid.nearest(grid.footprint(at, costs.span), other)
            return grid.cells_between(own, theirs), -grid.squared(self._start, at)

        leads = takewhile(lambda lead: lead.cost <= min(longest, dearest), search)
        stops = (lead for lead in leads if lead.cell == self._start or self._can_stop(lead.cell))
        return search.way_to(max(stops, key=lambda lead: remoteness(lead.cell))).path

    def _unhindered(self, line: Iterable[Cell]) -> Iterator[Cell]:
        steps = pairwise(chain([self._start], line))
        return (cell for _, cell in takewhile(lambda step: can_step(self._grid, *step, self._costs), steps))

    def _place_of(self, other: str, at: Cell) -> Cell:
        return self._grid.shifted(self._scene.cell(other), self._start, at)

    def _can_stop(self, at: Cell) -> bool:
        if not self._along:
            return not self._scene.others_at(self._name, at)
        party = (self._name, *self._along)
        return all({*self._scene.others_at(each, self._place_of(each, at))} <= {*party} for each in party)

    def _stops_anyone(self, start: Cell, end: Cell) -> bool:
        own = self._own_costs
        return own.is_blocked(start, end) or not all(
            can_step(self._grid, self._place_of(each, start), self._place_of(each, end), costs)
            for each, costs in self._along.items()
        )
