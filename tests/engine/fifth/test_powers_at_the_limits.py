"""A power within the limits is played, and one past them is refused with the limit."""

import pytest

from asalto.engine import InputError, Refused
from asalto.events import Damaged
from support import started


def zap(line="", **power):
    fight = started("5e", powers={"zap": power})
    return fight.do(f"force Bran: cast zap at Brute {line}")


def parts(width, depth):
    return {"damage": "1", **({"then": [parts(width, depth - 1)] * width} if depth else {})}


@pytest.mark.parametrize(
    "power", [{"damage": "1", "targets": 1_000_000}, parts(12, 1) | {"targets": 4}], ids=["rays", "parts"]
)
def test_too_many_rays_are_refused(power):
    with pytest.raises(Refused, match="50 parts"):
        zap(rays=True, **power)


def test_as_many_rays_as_allowed_are_played():
    assert sum(isinstance(e, Damaged) for e in zap(rays=True, damage="1", targets=50).events) == 50


def test_too_many_parts_in_all_are_refused_as_they_are_read():
    with pytest.raises(InputError, match="50 parts"):
        zap(**parts(12, 3))


@pytest.mark.parametrize("field", ["level", "innate"])
def test_no_spell_is_above_the_ninth_level(field):
    with pytest.raises(InputError, match=field):
        zap(damage="1d6", upcast="1", **{"level": 1, field: 1_000_000})


@pytest.mark.parametrize(
    ("line", "power"), [("level 9", {"level": 1, "upcast": "1d6"}), ("dice 20", {"attack": "ranged"})]
)
def test_dice_that_are_added_count_towards_the_limit(line, power):
    with pytest.raises(Refused) as refused:
        zap(line, damage="1000d6", **power)
    assert refused.value.code == "too-many-dice"


@pytest.mark.parametrize("attack", [{"attack": "ranged"}, {"to_hit": 5}])
def test_a_part_with_an_attack_and_a_save_rolls_only_the_save(attack):
    events = zap("dice 1", damage="3", saving="dex", **attack).events
    assert [each.amount for each in events if isinstance(each, Damaged)] == [3]
