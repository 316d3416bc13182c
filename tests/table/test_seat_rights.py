"""What a seat may say, in every game. A `strict` request has the same rights."""

from functools import partial

import pytest

from asalto.engine import Encounter
from asalto.engine.encounter import referee_of
from asalto.replays import audit
from support import cast
from support.seats import seated

CASTS = {  # the one who is up, an ally and a foe, and the dice that make it so
    "generic": ("Ana", "Beto", "Ogro", "20 15 10 5"),
    "cobardes": ("Paco", "Lupe", "Jones", "20 15 10 5"),
    "encuentros": ("Ana", "Beto", "Orco", "15 5"),
    "5e": ("Bran", "Mira", "Brute", "20 15 10 2"),
}
REAL, TOTALS, MODIFIERS = "option table_dice {me}", "option called_totals yes", "option player_modifiers true"
RIGHTS = [  # the game master's lines before it, the seat's line, and the code of its refusal
    *(((), line, None) for line in ("attack {foe}", "next", "roll 1d20+2", "check dex", "note hello")),
    *(((), line, None) for line in ("check {me} dex dc 9", "dispute 2 why", "sheet", "state", "log", "help")),
    ((), "attack {foe} dice _", None),
    (("next",), "check dex", None),
    *(((), f"{{ally}}: {line}", "not-yours") for line in ("attack {foe}", "next", "roll 1d6", "note hi")),
    ((), "check {me}, {ally} dex", "not-yours"),
    *(
        ((), line, "game-master-only")
        for line in (
            *("force attack {foe}", "heal {me} 5", "damage {foe} 5", "set {me} hp 99", 'clear {me} "hex"'),
            *("remove {foe}", "add Friend", "end", "option player_modifiers true", "odds attack {foe}"),
            *("redo", "undo 2", "undo to 1", "strike 2", "reroll", "settle 2", "whatif strike 2"),
            *("note secret: hush", "roll 1d20 secret"),
        )
    ),
    *(
        ((), line, "no-table-dice")
        for line in ("attack {foe} dice 20", "roll 1d20 dice 20", "check dex dice =30")
    ),
    (("option table_dice {ally}",), "attack {foe} dice 20", "no-table-dice"),
    ((REAL,), "attack {foe} dice 2", None),
    ((REAL,), "attack {foe} dice =99 =500", "no-called-totals"),
    ((REAL, TOTALS), "attack {foe} dice =3", None),
    ((REAL, "{me}: check dex"), "12", None),
    ((REAL, "{me}: check dex"), "=30", "no-called-totals"),
    (("option table_dice {ally}", "{ally}: check dex"), "12", "not-yours"),
    *(
        row
        for line in (
            *("attack {foe} +5", "attack {foe} advantage", "attack {foe} +1d6 damage", "check dex +9"),
            *("roll 1d20 advantage", "{me} attacks {foe} with advantage", "attack {foe} range 1"),
        )
        for row in (((), line, "no-player-modifiers"), ((MODIFIERS,), line, None))
    ),
    ((), "undo", "cannot-undo"),
    (("{me}: note said for them",), "undo", "cannot-undo"),
]


def begun(game, *lines, **changes):
    fight = Encounter.create(cast(game, **changes), seed="test")
    for line in (f"start dice {CASTS[game][3]}", *lines):
        fight.do(line)
    return fight


def strictly(fight, player, *combatants):
    return partial(fight.send, view="players", by=player, as_=combatants, strict=True)


def rolls_of(fight):
    return [(event.roller, event.origin) for event in fight.events() if event.type == "rolled"]


@pytest.mark.parametrize("sender", [seated, strictly])
@pytest.mark.parametrize("game", CASTS)
def test_the_table_of_rights(game, sender):
    names = dict(zip(("me", "ally", "foe"), CASTS[game], strict=False))
    got = []
    for before, line, _ in RIGHTS:
        fight = begun(game, *(each.format(**names) for each in before))
        length = len(fight.events())
        code = sender(fight, "pat", names["me"])(line.format(**names))["code"]
        assert code is None or len(fight.events()) == length
        got.append((before, line, code))
    assert [row for row in got if row not in RIGHTS] == []


@pytest.mark.parametrize(
    ("game", "line", "code"),
    [
        ("5e", "save con", None),
        ("5e", "escape dc 1", "game-masters-figure"),
        ("5e", "ready escape dc 1 when it moves", "game-masters-figure"),
        ("5e", "ready attack Brute +5 when it moves", "no-player-modifiers"),
        ("5e", "react attack Brute advantage", "no-player-modifiers"),
        ("encuentros", "ready attack Orco advantage when it moves", "no-player-modifiers"),
        ("encuentros", "skill str dc 1", "game-masters-figure"),
        ("encuentros", "check con against poison", "game-masters-figure"),
        ("cobardes", "next Lupe", "not-yours"),
    ],
)
def test_a_games_own_lines(game, line, code):
    assert seated(begun(game), "pat", CASTS[game][0])(line)["code"] == code


def test_without_strict_as_means_what_it_did():
    fight = begun("cobardes")
    assert fight.send("roll 1d6", as_="Paco")["code"] == "game-master-only"
    assert fight.send("attack Jones +2 dice =99 =5", as_="Paco")["status"] == "done"
    assert fight.send("heal Paco 1", strict=True)["code"] == "strict-needs-as"


def test_a_seat_cannot_say_who_it_is():
    fight = begun("cobardes")
    pat = seated(fight, "pat", "Lupe")
    assert pat("Paco: next", strict=False, **{"as": ["Paco"]})["code"] == "not-yours"
    assert pat("note hi", by="gm")["events"][0]["by"] == "pat"


def test_a_watcher_plays_nobody():
    watcher = seated(begun("cobardes"), "tv")
    assert {watcher(line)["code"] for line in ("next", "roll 1d6", "check dex")} == {"not-yours"}
    assert watcher("state")["status"] == "done"


def test_faces_never_run_on_into_anothers_roll():
    fight = begun("cobardes", "option table_dice Paco")
    reply = seated(fight, "pat", "Paco")("feint Jones dice 20 1")
    assert rolls_of(fight)[-2:] == [("Paco", "typed"), ("Jones", "engine")]
    assert "Paco 1" in reply["remarks"][0]


def test_nor_is_anothers_real_roll_handed_to_the_engine():
    fight = begun("cobardes", "option table_dice Paco, Jones")
    assert seated(fight, "pat", "Paco")("feint Jones dice _ _")["question"]["to"] == "Jones"
    assert fight.do("7").question is None


def test_faces_for_several_of_its_own_say_whose_they_are():
    pat = seated(begun("cobardes", "option table_dice mexico"), "pat", "Paco", "Lupe")
    assert pat("check Paco, Lupe dex dice 3 4")["code"] == "whose-dice"
    assert pat("check Paco, Lupe dex dice Paco 3 Lupe 4")["status"] == "done"


def test_a_seat_does_not_end_anothers_open_turn():
    fight = begun("encuentros")
    ana, bea = seated(fight, "ana", "Ana"), seated(fight, "bea", "Beto")
    ana("move 10")
    assert [bea(line)["code"] for line in ("attack Orco", "next", "check dex")] == [
        *["anothers-turn"] * 2,
        None,
    ]
    ana("next")
    assert bea("attack Orco")["status"] == "done"


def test_but_it_may_go_first_and_end_a_turn_of_its_own():
    both = seated(begun("encuentros"), "bea", "Ana", "Beto")
    assert [both(line)["code"] for line in ("Beto: move 5", "Ana: move 5")] == [None, None]


@pytest.mark.parametrize("game", CASTS)
def test_it_undoes_its_own_newest_line_if_that_rolled_nothing(game):
    fight, (me, ally, *_) = begun(game), CASTS[game]
    pat, sam, before = seated(fight, "pat", me), seated(fight, "sam", me, ally), fight.state
    pat("note one"), pat("next")
    assert sam("undo")["code"] == "cannot-undo"
    assert [pat("undo")["code"] for _ in range(3)] == [None, None, "cannot-undo"]
    assert fight.state == before
    pat("roll 1d6")
    assert pat("undo")["code"] == "cannot-undo"


@pytest.mark.parametrize("line", ["note secret: a trap", "amend 3 note other", "insert 3 note before"])
def test_it_undoes_no_secret_and_no_correction(line):
    fight = begun("cobardes")
    pat = seated(fight, "pat", "Paco")
    pat("note mine")
    fight.do(line, by="pat")
    assert pat("undo")["code"] == "cannot-undo"


def test_it_does_not_take_back_a_secret_turn():
    pat = seated(begun("cobardes", "conceal Jones"), "pat", "Paco")
    pat("next")
    assert pat("undo")["code"] == "cannot-undo"


def test_a_strict_line_without_by_is_signed_with_its_combatants():
    send = partial(begun("cobardes").send, as_="Paco", strict=True)
    assert send("next")["events"][0]["by"] == "Paco"
    assert send("undo")["status"] == "done"


def test_each_seat_has_request_ids_of_its_own():
    fight = begun("cobardes")
    pat, sam = seated(fight, "pat", "Paco"), seated(fight, "sam", "Lupe")
    senders = (pat, sam, fight.send)
    assert [send("note hi", id="1")["duplicate"] for send in senders] == [False] * 3
    assert [send("note hi", id=1)["step"] for send in senders] == [3, 4, 5]
    assert pat("note hi", id="x" * 200)["status"] == "done"
    assert not any(pat.seat.key.encode() in step.body for step in referee_of(fight).log.steps())


def test_its_own_are_whole_whatever_players_says_but_for_their_secrets():
    fight = begun("cobardes", "damage Paco 3", 'apply Paco "cursed" secret')
    pat = seated(fight, "pat", "Paco")
    combatants = pat("state")["state"]["combatants"]
    assert combatants["Paco"] == fight.state.to_dict()["combatants"]["Paco"] | {
        "conditions": [],
        "effects": [],
    }
    assert list(combatants) == list(fight.state.combatants)
    assert (combatants["Lupe"]["hp"], pat("sheet Lupe")["result"]["sheet"]) == (None, None)
    assert "17/20" in pat("sheet")["text"]
    assert pat("log")["result"] == fight.send("log", view="players")["result"]


def test_a_private_question_goes_to_the_seat_that_is_asked():
    fight = begun("5e", 'give Mira "shield"', "next", "next")
    mira, bran = seated(fight, "mia", "Mira"), seated(fight, "bo", "Bran")
    assert fight.do("Brute: attack Mira dice 8").question.to == "Mira"
    assert mira("state")["question"]["to"] == "Mira"
    assert bran("state")["question"] is None
    assert bran("yes")["status"] == "refused"
    assert mira("yes")["code"] is None


def test_a_seat_follows_its_combatants_through_renaming_secrecy_and_leaving():
    fight = begun("cobardes", "rename Paco Pancho")
    pat, sam = seated(fight, "pat", "Paco", "Late"), seated(fight, "sam", "Lupe")
    assert pat("Pancho: roll 1d6")["status"] == "done"
    fight.do("conceal Paco"), fight.do("rename Paco Beggar for-players")
    assert pat("state")["state"]["combatants"]["Beggar"]["secret"]
    assert pat("Beggar: attack Beggar")["code"] == "own-target"
    assert pat("check dex")["status"] == "done"
    assert "Beggar" not in str(sam("state"))
    fight.do("remove Paco")
    assert pat("check dex")["code"] == "not-yours"
    fight.do("add Late side mexico hp 9")
    assert pat("sheet")["result"]["hp"] == 9


def test_faces_left_over_at_a_question_stay_its_own():
    fight = begun("5e", "option table_dice Bran", 'give Mira "shield"', "next", "cast bless at Mira")
    for line in ("next", "next", "next"):
        fight.do(line)
    assert seated(fight, "bo", "Bran")("attack Mira dice 8 2 1")["code"] is None
    fight.do("no")
    assert ("Mira", "engine") in rolls_of(fight)[-2:]
    assert audit(fight).ok


def test_a_move_that_would_be_a_free_look_cannot_be_undone():
    fight = Encounter.create(cast("5e", map={"size": [9, 9]}), seed="test")
    for line in ("place Bran 5,5", "place Brute 5,6", "start dice 20 15 10 2"):
        fight.do(line)
    bran = seated(fight, "bo", "Bran")
    assert bran("move 5,3")["question"] is None
    assert fight.state.question.to == "Brute"
    assert bran("undo")["code"] == "cannot-undo"
