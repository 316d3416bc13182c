from collections import Counter

import pytest

from asalto.engine import Encounter
from asalto.events import Rolled, SeedCommitted, SeedRevealed
from asalto.replays import audit
from support import asalto, started


def rolls(outcome):
    return [event for event in outcome.events if isinstance(event, Rolled)]


def faces(outcome):
    return [face for roll in rolls(outcome) for face in roll.faces]


@pytest.mark.parametrize(
    ("sides", "chi_square_at_a_thousandth"), [(4, 16.3), (6, 20.5), (20, 43.8), (100, 148.2)]
)
def test_faces_are_uniform(sides, chi_square_at_a_thousandth):
    fight = Encounter.create({"rules": "cobardes"}, seed="uniform")
    counts = Counter(face for _ in range(12) for face in faces(fight.do(f"roll 1000d{sides}")))
    expected = 12_000 / sides
    assert set(counts) == set(range(1, sides + 1))
    assert sum((count - expected) ** 2 / expected for count in counts.values()) < chi_square_at_a_thousandth


def test_a_seed_gives_the_same_faces_in_every_release():
    assert faces(Encounter.create({"rules": "cobardes"}, seed="x").do("roll 8d20")) == [
        1,
        16,
        5,
        11,
        1,
        10,
        13,
        5,
    ]


def test_undoing_and_doing_other_things_first_cannot_fish_for_a_better_face():
    fight = started()
    first = rolls(fight.do("attack Jones"))[0].faces
    fight.undo()
    for line in ("roll d20", "check dex", "force Paco: attack Jones dice 2", "force Lupe: attack Jones"):
        fight.do(line)
    assert rolls(fight.do("attack Smith"))[0].faces == first
    fight.undo()
    assert rolls(fight.do("attack Jones advantage"))[0].faces[:1] == first


def test_a_reroll_is_fresh_but_cannot_be_fished_either():
    fight = started()
    first, second = faces(fight.do("roll 10d20")), faces(fight.do("reroll"))
    fight.undo()
    assert first != second == faces(fight.do("reroll"))
    assert faces(fight.do("reroll")) not in (first, second)


def test_an_inserted_roll_does_not_take_the_faces_of_a_later_one():
    fight = started()
    later = fight.do("roll 10d20")
    inserted, kept = rolls(fight.do(f"insert {later.step} roll 10d20"))
    assert list(kept.faces) == faces(later) != list(inserted.faces)
    assert faces(fight.do("roll 10d20")) not in (list(kept.faces), list(inserted.faces))


def test_each_roll_says_where_its_faces_came_from():
    attack, damage = rolls(started().do("attack Jones dice =15 6"))
    assert (attack.origin, attack.faces, attack.key) == ("called", (), None)
    assert (damage.origin, damage.typed, damage.faces[0], damage.key.index) == ("typed", 1, 6, 0)
    assert [roll.origin for roll in rolls(started().do("attack Jones +20 dice _ 3 4"))] == ["engine", "typed"]


def test_the_seed_is_in_no_export_until_the_end_and_play_goes_on_with_a_new_one(tmp_path):
    with started(path=tmp_path / "a.asalto") as fight:
        before = faces(fight.do("roll 10d20"))
        exported = asalto("export", tmp_path / "a.asalto").out
        revealed = fight.do("end").events[-1]
        assert isinstance(revealed, SeedRevealed)
        assert revealed.seed not in exported
        fight.undo(2)
        again = fight.do("roll 10d20")
        assert isinstance(again.events[0], SeedCommitted)
        assert again.step == again.events[1].step
        assert faces(again) != before
        fight.undo()
        assert not isinstance(fight.do("roll d20").events[0], SeedCommitted)
        assert audit(fight).ok


def test_the_opening_says_whether_the_seed_was_chosen():
    assert [
        Encounter.create({"rules": "cobardes"}, seed=seed).events()[0].chosen for seed in ("x", None)
    ] == [True, False]
