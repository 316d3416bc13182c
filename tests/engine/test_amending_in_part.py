"""A part of a line is not taken for a sentence of its own."""

import pytest

from asalto.engine import Refused
from support import started


@pytest.mark.parametrize("fields", ["hp 3d6", "pg 3d6 dados 4 4 4", "hp 12"])
def test_amended_health_is_not_heard_as_another_line(fields):
    fight = started()
    fight.do(f"amend {fight.do('add Wolf hp 1d2').step} {fields}")
    assert fight.state.combatants["Wolf"].hp >= 3


def test_bare_dice_do_not_turn_damage_into_a_roll():
    with pytest.raises(Refused, match="amend 3 damage Jones 9"):
        started("cobardes", "damage Jones 9").do("amend 3 2d6")
