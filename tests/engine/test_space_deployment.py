"""Where the engine puts those who were given no cell."""

from itertools import product

import pytest

from asalto.engine import Encounter, InputError, Refused


def laid_out(board, *combatants):
    return Encounter.create({"rules": "cobardes", "map": board, "combatants": list(combatants)})


def band(side, count, **fields):
    return {"name": side.title(), "side": side, "count": count, **fields}


def cells_of(fight, side):
    return [each.at for each in fight.state.combatants.values() if each.side == side]


def gap(these, those):
    return [max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in product(these, those)]


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("sides", [["red", "blue"], ["red", "blue", "green", "grey"]])
def test_each_side_stands_together_and_apart_from_the_others(grid, sides):
    fight = laid_out({"grid": grid, "size": [24, 12]}, *(band(side, 4) for side in sides))
    for side, other in product(sides, sides):
        gaps = gap(cells_of(fight, side), cells_of(fight, other))
        assert max(gaps) <= 2 if side == other else min(gaps) >= 4


def test_a_side_keeps_away_from_one_that_has_its_cells():
    fight = laid_out({"size": [20, 5]}, {"name": "Red", "side": "red", "at": [2, 3]}, band("blue", 3))
    assert min(gap([(2, 3)], cells_of(fight, "blue"))) >= 15


def test_a_late_arrival_stands_by_its_side():
    fight = laid_out({"size": [20, 9]}, {"name": "Red", "side": "red", "at": [9, 2]}, band("blue", 2))
    fight.do("add Friend side red")
    assert gap([(9, 2)], [fight.state.combatants["Friend"].at]) == [1]


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_every_free_cell_is_used_before_the_map_is_full(grid):
    fight = laid_out({"grid": grid, "rows": ".#o.\n#~#3\n..o#"}, band("red", 3), band("blue", 3))
    taken = {each.at for each in fight.state.combatants.values()}
    assert taken == {(1, 1), (4, 1), (2, 2), (4, 2), (1, 3), (2, 3)}
    with pytest.raises(Refused, match="no free cell for Late"):
        fight.do("add Late")
    assert "Late" not in fight.state.combatants


def test_a_scenario_with_more_combatants_than_cells_is_refused():
    with pytest.raises(InputError, match="room for 4, and there are 5"):
        laid_out({"size": [2, 2]}, band("red", 3), band("blue", 2))


@pytest.mark.parametrize(
    "lurker", [{"side": "wolves"}, {"side": "wolves", "at": [22, 1]}, {"side": "blue", "at": [9, 9]}]
)
def test_where_the_others_stand_says_nothing_of_the_secret(lurker):
    board, open_sides = {"size": [24, 12]}, (band("red", 2), band("blue", 2))
    alone = laid_out(board, *open_sides)
    watched = laid_out(board, {"name": "Lurker", "secret": True, **lurker}, *open_sides)
    for name, combatant in alone.state.combatants.items():
        assert watched.state.combatants[name].at == combatant.at
