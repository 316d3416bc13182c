"""What may stand around the text of a `roll` or a `note`."""

import pytest

from asalto.engine import Refused
from asalto.events import Rolled
from asalto.replays import audit
from support import asalto, protocol, started


@pytest.mark.parametrize(
    ("line", "dice", "total", "text"),
    [
        ("roll 1d20+5 advantage dice 3 17", "2d20kh1", 22, None),
        ("tirada 1d20+5 sigilo con desventaja dados 3 17", "2d20kl1", 8, "sigilo"),
        ('roll 1d20 "luck" advantage dice 3 17', "2d20kh1", 17, "luck"),
        ("roll 1d20 with advantage, stealth dice 3 17", "2d20kh1", 17, "stealth"),
        ("roll 1d4+1d20 dice 2 3 17 adv", "1d4+2d20kh1", 19, None),
        ("roll 1d20ro1 advantage dice 1 4 9", "2d20ro1kh1", 9, None),
        ("roll 1d20 advantage disadvantage dice 3", "1d20", 3, None),
        ("roll 1d20+4 perception dice 10", "1d20", 14, "perception"),
        ("roll 2d6 luck dice 3+4", "2d6", 7, "luck"),
        ("tirada 1d20 sin ventaja dados 3", "1d20", 3, "sin ventaja"),
        ('roll 1d20 "advantage" dice 3', "1d20", 3, "advantage"),
    ],
)
def test_a_roll_honours_its_clauses(line, dice, total, text):
    fight = started()
    declared, roll = fight.do(line).events
    assert (roll.dice, roll.total, declared.action.text) == (dice, total, text)
    assert audit(fight).findings == ()


@pytest.mark.parametrize("dice", ["2d6", "2d20kh1"])
def test_advantage_needs_a_d20(dice):
    with pytest.raises(Refused, match="“advantage” needs a single d20"):
        started().do(f"roll {dice} advantage")


@pytest.mark.parametrize(
    ("line", "text", "secret"),
    [
        ("note secret a trap", "a trap", True),
        ("note a trap, secret", "a trap", True),
        ("note a trap (secret)", "a trap", True),
        ("nota secreta: una trampa", "una trampa", True),
        ("note secret: keep it secret", "keep it secret", True),
        ("note a secret door", "a secret door", False),
        ("note secret", "secret", False),
        ('note "secret door"', '"secret door"', False),
        ("roll secret 1d20", None, True),
        ("roll secret: 1d20 a trap", "a trap", True),
        ("roll 1d20 secret a trap", "a trap", True),
        ("roll 1d20 a trap secret dice 4", "a trap", True),
        ("roll 1d20 a trap advantage dice 4 5 secret", "a trap", True),
        ('roll 1d20 "secret"', "secret", False),
    ],
)
def test_secret_as_the_first_or_last_word(line, text, secret):
    action = started().do(line).events[0].action
    assert (action.text, action.secret) == (text, secret)


def test_the_players_get_nothing_of_a_secret_roll(tmp_path):
    def players_export(name, *lines):
        started("cobardes", "option table_dice Paco", *lines, path=tmp_path / name).close()
        return asalto("export", tmp_path / name, "--view", "players", "--format", "markdown").out

    secrets = [
        "roll d20 secret",
        "Jones: roll d20 secret",
        "Lupe: roll secret d6",
        "Paco: roll d8 secret",
        "7",
    ]
    assert players_export("a.asalto", *secrets, "note a trap secret") == players_export("b.asalto")


def test_a_roll_asked_for_in_the_open_stays_there_after_an_undo():
    fight = started("cobardes", "option table_dice Paco", "Paco: roll d8", "7", "undo")
    fight.do("Paco: roll d8")
    events = protocol(fight, view="players")("5")["events"]
    assert [event["total"] for event in events if event["type"] == "rolled"] == [5]


def test_a_roll_made_secret_afterwards_keeps_its_dice():
    fight = started()
    before = fight.do("roll 6d20").events[-1]
    after = next(each for each in fight.do("amend 3 roll 6d20 secret").events if isinstance(each, Rolled))
    assert after.faces == before.faces


@pytest.mark.parametrize(
    "line",
    [
        "secret note ambush",
        "Secret: note ambush",
        "secreta nota ambush",
        "secret roll 1d20 ambush",
        "Paco: secreto: tirada 1d20 ambush",
        "secret add Ambush x2 hp 5",
    ],
)
def test_secret_may_come_before_the_verb(line):
    fight = started("cobardes", line)
    assert "ambush" in protocol(fight)("explain 3")["text"].lower()
    assert "ambush" not in str(protocol(fight, view="players")("explain 3")).lower()
    assert audit(fight).findings == ()


def test_secret_with_a_colon_is_still_the_beginning_of_a_name():
    declared, note = started("cobardes", "add Secret Agent").do("secret: note hello").events
    assert (declared.action.actor, note.secret) == ("Secret Agent", False)
