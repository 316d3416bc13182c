"""An `add` that is amended keeps its newcomers' names, so that later lines still mean them."""

import pytest

from asalto.replays import audit
from support import started


def wolves(fight):
    return {name: its.hp for name, its in fight.state.combatants.items() if name.startswith("Wolf")}


@pytest.mark.parametrize(
    ("first", "amended", "expected"),
    [
        ("add Wolf hp 9", "add Wolf hp 12", {"Wolf": 11, "Wolf 2": 5}),
        ("add Wolf x2 hp 9", "add Wolf x2 hp 12", {"Wolf 1": 11, "Wolf 2": 12, "Wolf": 5}),
        ("add Wolf x2 hp 9", "add Wolf hp 12", {"Wolf 1": 11, "Wolf": 5}),
        ("add Wolf x2 hp 9", "count 3", {"Wolf 1": 8, "Wolf 2": 9, "Wolf 3": 9, "Wolf": 5}),
        ("add Wolf x2 hp 9", "add Wolf 7 hp 12", {"Wolf": 5, "Wolf 7": 12}),
    ],
)
def test_after_another_of_their_kind_was_put_in_before_them(first, amended, expected):
    fight = started()
    step = fight.do(first).step
    fight.do(f"damage {next(iter(wolves(fight)))} 1")
    fight.do(f"insert {step} add Wolf hp 5")
    fight.do(f"amend {step} {amended}")
    assert wolves(fight) == expected
    assert not audit(fight).findings
