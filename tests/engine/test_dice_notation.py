import random
from unittest.mock import patch

import pytest
from hypothesis import given, reject, settings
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
        *[(f"4d6{suffix}", "1 2 3 4", 9) for suffix in ("dl1", "dl", "pl1", "k3", " dl1")],
        ("4d6dh1", "1 2 3 4", 6),
        ("4d6dl1dh1", "1 2 3 6", 5),
        *[(f"2d6{suffix}", "6 2 6 3", 17) for suffix in ("!", "e6", "!>5", "!>=6")],
        ("1d6!+1d8", "6 2 7", 15),
        ("2d6!kh2", "6 2 5", 11),
        *[(f"2d6{suffix}", "1 4 1 5", 9) for suffix in ("r1", "rr1", "r<2")],
        ("1d6r1r2", "2 1 3", 3),
        ("2d6ro1", "1 4 1", 5),
        *[(f"2d20{suffix}+1", "3 15", 26) for suffix in ("min10", "mi10")],
        *[(f"2d20{suffix}", "3 15", 13) for suffix in ("max10", "ma10")],
        *[(f"3d6{over}2", "1 2 4", 3) for over in ("/", " / ", "//", "÷")],
        ("(1d4-4)/2", "1", -2),
        ("1d6/2x3", "5", 6),
        *[("4dF+2", faces, 3) for faces in ("+ + 0 -", "1 1 0 -1", "++0-", "+1,+1,0,-1")],
        *[
            (f"4d10{sign}7", "7 6 10 1", n)
            for sign, n in ((">=", 2), (">", 1), ("<=", 3), ("<", 2), ("≥", 2))
        ],
        ("2d10>=7!", "10 3 8", 2),
        ("1d8 slashing + 1d6 fire", "4 3", 7),
    ],
)
def test_notation_over_given_faces(dice, faces, total):
    assert roll(f"{dice} dice {faces}")[1].total == total


@pytest.mark.parametrize(
    "remark",
    ["khopesh swing", "x marks the spot", "- el cura dice 3 cosas", "d'Artagnan", "r2d2", "fire", "/ attack"],
)
def test_a_remark_is_not_read_as_dice(remark):
    action, rolled = roll(f"1d20 {remark}")
    assert (action.text, rolled.dice, len(rolled.faces)) == (remark, "1d20", 1)


@pytest.mark.parametrize(
    ("dice", "part"),
    [
        ("2d20khzz10", "khzz10"),
        ("1d6+", "+"),
        ("1d6 +", "+"),
        ("2d6!!", "!!"),
        ("2d6r", "r"),
        ("2d6 ^ 2", "^ 2"),
        ("4d6dl4", "4d6dl4"),
        ("4d6kh2kl1", "4d6kh2kl1"),
        ("1d20+5>=15", ">=15"),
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
        *[(dice, "endless-dice") for dice in ("1d1!", "1d6r<7", "1d2r1r2", "1d6!>0")],
        *[(dice, "too-many-extra-dice") for dice in ("1000d6!", "1d1000r<1000")],
        *[(dice, "bad-divisor") for dice in ("1d6/0", "1d6/(2-2)", "6/1d4")],
        ("(1d6[fire]+1)x2", "type-inside-brackets"),
        ("1d6" + "min2" * 11, "bad-dice"),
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


def test_extra_dice_stop_at_their_limit():
    assert roll("1d6! dice " + "6 " * 1005)[1].total == 6 * 1001


@pytest.mark.parametrize(
    ("dice", "mended"),
    [
        ("1d6 1d20", "1d6 + 1d20"),
        ("1d20+5 1d4 bless", "1d20+5 + 1d4 bless"),
        ("d8 cold 1d6", "d8 cold + 1d6"),
    ],
)
def test_dice_with_no_sign_between_them_are_refused_with_the_line_that_works(dice, mended):
    with pytest.raises(Refused) as refused:
        roll(dice)
    assert f"`roll {mended}`" in str(refused.value)
    assert len(roll(mended)[1].faces) == 2


@pytest.mark.parametrize(
    ("dice", "text", "parts"),
    [
        ("2d6+3", "2d6+3", [(None, "2d6+3")]),
        *[
            (dice, "1d8[slashing]+1d6[fire]", [("slashing", "1d8"), ("fire", "1d6")])
            for dice in ("1d8 slashing + 1d6 fire", "1d8 cortante + 1d6 de fuego", "d8 [Cortante]+d6[fuego]")
        ],
        ("1d8+3 cold + 1d6 fire", "1d8+3[cold]+1d6[fire]", [("cold", "1d8+3"), ("fire", "1d6")]),
        ("1d8[cold]+3+2[fire]+1d4[cold]", None, [("cold", "1d8+3+1d4"), ("fire", "2")]),
        ("1d8+1+1d6[Holy]-1", "1d8+1+1d6[holy]-1", [(None, "1d8+1"), ("holy", "1d6-1")]),
        ("8d6[fire]/2", "8d6/2[fire]", [("fire", "8d6/2")]),
    ],
)
def test_typed_parts(dice, text, parts):
    action, _ = roll(dice)
    assert (action.dice, action.text) == (text or dice, None)
    assert [(kind, part.text) for kind, part in parse(action.dice).parts] == parts


@st.composite
def pools(draw):
    number, sides = draw(st.integers(1, 5)), draw(st.sampled_from([4, 6, 20]))
    face, some = draw(st.integers(2, sides - 1)), draw(st.integers(1, number))
    which = st.sampled_from([f"{face}", f"<{face}", f">{face}"])
    repeats = [kind + draw(which) for kind in ("rr", "ro", "e")]
    ranks = [f"kh{some}", f"kl{some}", *([f"ph{some}", f"pl{some}"] if some < number else [])]
    every = [*repeats, f"mi{face}", f"ma{face}", draw(st.sampled_from(ranks))]
    suffixes = draw(st.lists(st.sampled_from(every), max_size=3, unique=True))
    return f"{number}d{sides}{''.join(suffixes)}"


EXPRESSIONS = st.recursive(
    pools() | st.integers(0, 12).map(str),
    lambda inner: (
        st.tuples(inner, st.sampled_from(["+", " - ", "*"]), inner).map("".join)
        | inner.map("({})".format)
        | inner.map("(({})//3)".format)
    ),
    max_leaves=4,
)


@given(EXPRESSIONS | pools().map("{}[fire]+1".format) | pools().map("{}/2".format), st.integers(0, 999))
@settings(derandomize=True, max_examples=600, deadline=None)
def test_agrees_with_d20_on_the_faces_that_it_rolled(expression, seed):
    d20 = pytest.importorskip("d20", reason="d20's parser does not import on Python 3.15 and later")
    try:
        ours = parse(expression)
    except Refused as refused:
        assert refused.code in ("too-many-extra-dice", "dice-too-large")
        reject()
    dice, rolled = random.Random(seed), []

    def randrange(sides):
        rolled.append((sides, dice.randint(1, sides)))
        return rolled[-1][1] - 1

    with patch("random.randrange", randrange):
        theirs = d20.roll(expression).total
    faces = [face for _, face in rolled]
    assert ours.sizes_for(faces) == tuple(sides for sides, _ in rolled)
    assert ours.total(faces) == ours.dice.total(faces) + ours.constant == theirs
    assert parse(ours.text).total(faces) == theirs
