import json

import pytest

from asalto.engine import Encounter, Refused
from asalto.replays import audit
from asalto.table.testing.properties import seen_by_players
from support import asalto, cast, protocol, started

AMBUSH = (
    "start dice 20 15 10 5",
    "add Assassin hp 9 secret with knife dice 17",
    "apply Assassin shaken",
    "rename Assassin Beggar for players",
    "next",
    "attack Paco",
    "apply Paco shaken until end of Assassin",
    "undo 3",
    "redo 3",
    "amend 2 start dice 20 15 11 5",
)


@pytest.fixture
def path(tmp_path):
    with Encounter.create(cast("cobardes", players=["mexico"]), tmp_path / "f.asalto") as fight:
        for line in AMBUSH:
            fight.do(line)
    return tmp_path / "f.asalto"


def send(path, *requests, view="players"):
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    return [
        json.loads(row)
        for row in asalto("play", path, "--json", "--view", view, stdin=lines).out.splitlines()
    ]


def test_the_players_know_the_disguised_by_that_name_alone(path, tmp_path):
    asalto("play", path, stdin="end\n")
    export = asalto("export", path, "--view", "players").out
    assert "Beggar" in json.loads(asalto("state", path, "--view", "players", "--json").out)["combatants"]
    assert "Assassin" not in export + asalto("replay", path, "--view", "players").out
    (tmp_path / "seen.jsonl").write_text(export, encoding="utf-8")
    assert audit(tmp_path / "seen.jsonl").ok
    assert audit(path, seen=tmp_path / "seen.jsonl").ok


def test_a_player_names_the_disguised_as_the_players_know_it(path):
    asalto("play", path, stdin="next\n" * 4)
    guess, blow = send(path, *({"line": f"attack {name}", "as": "Paco"} for name in ("Assassin", "Beggar")))
    assert (guess["code"], blow["status"]) == ("unknown-name", "done")
    assert "Assassin" not in json.dumps([guess, blow])
    assert "attack Assassin" in asalto("replay", path).out


def test_a_new_name_is_shown_and_the_key_stays(path):
    *_, harm, refused, state = send(
        path,
        *({"line": line} for line in ("rename Jones Crow", "damage Crow 2", "Crow: stand", "state")),
        view="full",
    )
    assert "Crow takes 2" in harm["text"]
    assert "Jones" not in harm["text"] + refused["reason"] + state["text"]
    assert harm["events"][-1]["target"] == "Jones"
    players = json.loads(asalto("state", path, "--view", "players", "--json").out)["combatants"]["Jones"]
    assert (players["name"], players["size"], players["defence"]) == ("Crow", "medium", None)


def test_the_chronicles_table_and_a_turn_cut_short_have_the_new_name(tmp_path):
    with started("encuentros", "rename Ana Nita", "move 10", path=tmp_path / "a.asalto") as fight:
        assert "Nita's turn ends here" in fight.send("Beto: move 5")["text"]
    assert "| Nita | heroes |" in asalto("export", tmp_path / "a.asalto", "--format", "markdown").out


def test_no_newcomer_takes_a_disguise(path):
    with Encounter.open(path) as fight:
        fight.do("add Beggar hp 2")
        assert "Beggar 2" in fight.state.combatants
        with pytest.raises(Refused):
            fight.do("rename Jones Beggar")


def test_a_creatures_own_weapon_does_not_name_it_once_it_is_disguised():
    lines = ("add Wolf secret", "rename Wolf Shape for players", "force Wolf: attack Bran dice 19 1")
    shown = seen_by_players(started("5e", *lines))
    assert ("bite" in shown, "Wolf" in shown) == (True, False)


@pytest.mark.parametrize("strict", [False, True])
def test_a_player_plays_its_combatant_under_a_new_name(strict):
    fight = started("cobardes", "rename Paco Pancho")
    assert fight.send("attack Jones", as_=["Pancho"], strict=strict)["status"] == "done"


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("lines", [["attack Paco dice Beggar 2"], ["attack Paco", "dice Beggar 2"]])
def test_the_disguised_name_their_dice_as_the_players_know_them(lines, strict):
    disguising = "conceal Jones", "rename Jones Beggar for players", "reveal Jones"
    fight = started("cobardes", "option table_dice army", *disguising, "next")
    replies = [fight.send(line, as_=["Jones"], strict=strict, view="players") for line in lines]
    assert [event["faces"] for event in replies[-1]["events"] if event["type"] == "rolled"] == [[2]]


def test_an_unsigned_strict_line_tells_no_true_or_secret_name():
    fight = started("cobardes", "add Ghost hp 9 secret dice 1", "add Assassin hp 9 secret dice 2")
    for line in ("rename Assassin Beggar for players", "reveal Assassin"):
        fight.do(line)
    own = ["Paco", "Assassin", "Ghost"]
    assert fight.send("Paco: defensive", as_=own, strict=True, view="players")["status"] == "done"
    assert '"by":"Paco, Beggar"' in seen_by_players(fight)
    assert fight.send("undo", as_=own, strict=True, view="players")["status"] == "done"


RENAMING = ("rename Paco Pancho", "rename Jones Crow", "rename Smith Elmer")
GARBLED = "Pancho wibbly attacks zork flurb Crow glorp"


@pytest.mark.parametrize(
    ("line", "language", "says"),
    [
        ("attack", "en", "`attack Crow`"),
        ("atacar", "es", "`atacar Crow`"),
        ("blah", "en", "`attack Crow`"),
        (GARBLED, "en", "`Pancho: attack Crow`"),
        ("odds attack", "en", "`attack Crow`"),
        ("odds Elmer: attack Pancho", "en", "Elmer's turn"),
        ("whatif insert 5 attack", "en", "`attack Crow`"),
        ("Pancho drops prone and shoots Crow", "en", "`Pancho: prone`, `Pancho: attack Crow"),
    ],
)
def test_the_lines_in_refusals_and_remarks_have_the_new_names(line, language, says):
    reply = protocol(started("cobardes", *RENAMING), language)(line)
    assert says in (reply["reason"] or reply["remarks"][0])


@pytest.mark.parametrize("sender", [{}, {"as_": ["Paco"]}, {"as_": ["Paco"], "strict": True}])
@pytest.mark.parametrize("line", ["attack", "blah", "Jones wibbly", GARBLED.replace("Crow", "Beggar")])
def test_a_line_shown_to_the_players_has_no_true_name(line, sender):
    disguising = "conceal Jones", "rename Jones Beggar for players", "reveal Jones"
    reason = started("cobardes", *RENAMING, *disguising).send(line, view="players", **sender)["reason"]
    shown = " ".join(reason.split("`")[1::2])
    assert "attack" in shown
    assert [name for name in ("Paco", "Jones", "Crow", "Smith") if name in shown] == []
