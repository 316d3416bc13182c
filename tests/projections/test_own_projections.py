"""A projection of one's own stays right through undo and corrections."""

from collections import Counter

import pytest

from asalto.engine import Encounter
from asalto.events import Damaged, Healed, HealthSet, Joined, Left
from asalto.projections import Projection
from support import GAMES, started
from support.random_fights import play_randomly, random_scenario


def health(by_name, event):
    match event:
        case Joined():
            by_name[event.entrant.name] = event.entrant.hp
        case Damaged() | Healed() | HealthSet():
            by_name[event.target] = event.hp
        case Left():
            del by_name[event.target]
    return by_name


def taken(total, event):
    return total + event.amount if isinstance(event, Damaged) else total


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(2))
def test_fed_line_by_line_or_all_at_once_it_agrees_with_the_engine(game, seed):
    fight = Encounter.create(random_scenario(game, seed), seed=str(seed))
    live, late = Projection(dict, health), Projection(dict, health)
    for _ in play_randomly(fight, seed, 150):
        live.feed(fight.events(after=live.seq))
        assert live.value == {name: each.hp for name, each in fight.state.combatants.items()}
    late.feed(fight.events())
    assert late.value == live.value
    assert Counter(event.type for event in fight.events())["revised"] > 2


def test_undo_redo_and_corrections_change_the_value():
    fight, damage = started("cobardes", "damage Jones 3"), Projection(int, taken)
    assert (damage.value, damage.seq) == (0, 0)
    lines = {
        "damage Paco 4": 7,
        "undo": 3,
        "redo": 7,
        "amend 3 damage Jones 1": 5,
        "strike 4": 1,
        "undo 2": 7,
    }
    for line, total in lines.items():
        fight.do(line)
        damage.feed(fight.events())  # those that it has had are passed over
        assert damage.value == total


def test_without_a_revision_each_event_is_folded_once():
    fight, seen = started(), []
    counted = Projection(int, lambda count, event: seen.append(event.seq) or count + 1)
    for _ in range(3):
        fight.do("next")
        counted.feed(fight.events())
        assert counted.value == counted.seq
    assert seen == list(range(1, counted.seq + 1))


def test_a_gap_is_refused_and_can_be_filled():
    events, damage = started("cobardes", "damage Jones 3").events(), Projection(int, taken)
    with pytest.raises(ValueError, match="event 3 must be fed before event 4"):
        damage.feed(events[:2] + events[3:])
    damage.feed(events[damage.seq :])
    assert damage.value == 3


def test_a_fold_that_raises_leaves_no_half_changed_value():
    fight, mishaps = started(), [OSError()]

    def listed(amounts, event):
        if isinstance(event, Damaged):
            amounts.append(event.amount)
            if mishaps:
                raise mishaps.pop()
        return amounts

    amounts = Projection(list, listed)
    amounts.feed(fight.events())
    assert amounts.value == []
    amounts.feed(fight.do("damage Jones 3").events)
    with pytest.raises(OSError):
        _ = amounts.value
    assert amounts.value == [3]
