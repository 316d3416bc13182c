import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asalto.engine import Encounter, Refused
from asalto.engine.dice.notation import parse
from asalto.events import Rolled


def roll(line):
    outcome = Encounter.create({"rules": "cobardes"}).do(f"roll {line}")
    return outcome.events[0].action, next(event for event in outcome.events if isinstance(event, Rolled))


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        ("2d6+3", "1 2", 6),
        ("d20", "7", 7),
        ("2d20kh1", "3 17", 17),
        ("4d6kl3", "6 1 2 3", 6),
        ("d%", "100", 100),
        *[(f"2d6{times}10", "3 4", 70) for times in "xX*×"],
        ("( 1d4 + 1 ) x 2", "3", 8),
        *[(f"1D8 {minus} 2", "5", 3) for minus in "-−–—"],
        ("1d4-1d6-5", "1 6", -10),
    ],
)
def test_notation_over_given_faces(dice, faces, total):
    assert roll(f"{dice} dice {faces}")[1].total == total


@pytest.mark.parametrize(
    "remark", ["khopesh swing", "x marks the spot", "- el cura dice 3 cosas", "d'Artagnan"]
)
def test_a_remark_is_not_read_as_dice(remark):
    action, rolled = roll(f"1d20 {remark}")
    assert (action.text, rolled.dice, len(rolled.faces)) == (remark, "1d20", 1)


@pytest.mark.parametrize(
    ("dice", "part"),
    [
        ("2d20khmin10", "khmin10"),
        ("1d6+", "+"),
        ("1d6 +", "+"),
        ("2d6!", "!"),
        ("2d6 / 2", "/ 2"),
        ("1d0", "1d0"),
        ("2d6kh3", "2d6kh3"),
        ("1d6+2x", "x"),
    ],
)
def test_what_is_not_understood_is_named(dice, part):
    with pytest.raises(Refused, match="not dice notation") as refused:
        roll(dice)
    assert f"“{part}”" in str(refused.value)


@pytest.mark.parametrize(
    ("dice", "code"),
    [
        ("1001d6", "too-many-dice"),
        ("600d6+600d6", "too-many-dice"),
        ("1d10001", "too-many-dice"),
        ("9" * 3000 + "d6", "number-too-large"),
        ("(" * 500 + "d6" + ")" * 500, "dice-too-nested"),
        ("d6" + "x1000000" * 400, "dice-too-large"),
    ],
)
def test_limits(dice, code):
    with pytest.raises(Refused) as refused:
        roll(dice)
    assert refused.value.code == code


@st.composite
def pools(draw):
    number = draw(st.integers(1, 5))
    keep = draw(
        st.sampled_from(["", f"kh{draw(st.integers(1, number))}", f"kl{draw(st.integers(1, number))}"])
    )
    return f"{number}d{draw(st.sampled_from([2, 4, 6, 20]))}{keep}"


EXPRESSIONS = st.recursive(
    pools() | st.integers(0, 12).map(str),
    lambda inner: (
        st.tuples(inner, st.sampled_from(["+", " - ", "*"]), inner).map("".join) | inner.map("({})".format)
    ),
    max_leaves=5,
)


def faces_in(node):
    if type(node).__name__ == "Dice":
        return [die.values[0].number for die in node.values]
    return [face for child in node.children for face in faces_in(child)]


@given(EXPRESSIONS)
@settings(derandomize=True, max_examples=200, deadline=None)
def test_agrees_with_d20_on_the_faces_that_it_rolled(expression):
    d20 = pytest.importorskip("d20", reason="d20's parser does not import on Python 3.15 and later")
    theirs, ours = d20.roll(expression), parse(expression)
    faces = faces_in(theirs.expr)
    assert ours.total(faces) == ours.dice.total(faces) + ours.constant == theirs.total
    assert parse(ours.text).total(faces) == theirs.total
