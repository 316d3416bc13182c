"""`rebuild` reads some events only in outline, and must still come to the state that play did."""

import pytest

from asalto.replays import rebuild
from support import GAMES, started
from support.random_fights import random_fight


@pytest.mark.parametrize("game", GAMES)
def test_a_file_with_undos_and_corrections_rebuilds_to_its_state(game, tmp_path):
    with random_fight(game, seed=7, path=tmp_path / "f.asalto", lines=60) as fight:
        assert rebuild(tmp_path / "f.asalto") == fight.state


def test_a_waiting_question_is_rebuilt_until_it_is_answered():
    fight = started("encuentros", "attack Orco dice 1")
    assert rebuild(fight).question.kind == "fumble"
    fight.do("nothing")
    assert rebuild(fight).question is None
