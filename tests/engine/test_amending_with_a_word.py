"""A word that may close a line amends it by itself."""

import pytest

from asalto.engine import Refused
from asalto.events import Rolled
from support import started


def test_half_halves_damage():
    fight = started("5e", "damage Brute 2d6 fire dice 6 4")
    fight.do("amend 3 half")
    assert fight.state.combatants["Brute"].hp == 55


def test_a_roll_takes_advantage_and_then_disadvantage_in_its_place():
    fight = started("5e", "roll 1d20+3 luck")
    for edge, dice in (("ventaja", "2d20kh1"), ("disadvantage", "2d20kl1")):
        events = fight.do(f"amend 3 {edge}").events
        assert [each.dice for each in events if isinstance(each, Rolled)] == [dice]


def test_other_words_do_not_join_a_rolls_text():
    with pytest.raises(Refused):
        started("5e", "roll 1d20 luck").do("amend 3 xyzzy")
