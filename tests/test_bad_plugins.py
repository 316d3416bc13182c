"""A game that is broken or missing is named, and harms nothing else."""

import json

import pytest
from attrs import frozen

from asalto.engine import Encounter, registry
from asalto.engine.rules import YES_OR_NO, Choice, Revision, Slot, counters, health, verb
from asalto.replays import audit
from support import TESTS, asalto, protocol, started
from support.games import scenario

DARE = Choice("dare", YES_OR_NO, "no")
QUESTION = '[question]\ndare.en = "{to}, do you dare?"\n'


@verb("zap", "NAME", "free")
def zap(play, action):
    counters.set_to(play, action.actor, "nerve", 2)
    if play.choose(DARE, action.actor) == "yes":
        health.hurt(play, action.target, 7, "zap", action.actor)


def idle(play, action): ...


@frozen
class Halves:
    share: float = 0.5


@frozen
class Listed:
    tricks: list[str] | None = None


@frozen
class Needy:
    luck: int


BROKEN = {
    "import error": ({"source": "import no_such_thing"}, "No module named 'no_such_thing'"),
    "syntax error": ({"source": "class Game("}, "SyntaxError"),
    "exit": ({"source": "import sys; sys.exit('goodbye')"}, "SystemExit: goodbye"),
    "not a ruleset": ({"source": "class Game: ..."}, "shelved_toy:Game is not a Ruleset class"),
    "wrong id": ({"id": "other"}, "its id is other, but its entry point is toy"),
    "bad TOML": ({"messages": "[verb\n"}, "texts.toml: Expected"),
    "bad weapons": ({"files": {"weapons.toml": 'rod = { kind = "melee", damage = "x" }'}}, "weapons.toml"),
    "no English": ({"messages": '[verb]\nzap.es = "zas"'}, "verb.zap.en is missing"),
    "no question": ({"contents": (DARE,)}, "the message question.dare is missing"),
    "placeholder": ({"messages": QUESTION.replace("{to}", "{who}")}, "question.dare.en is not given who"),
    "brackets": (
        {"contents": (verb("zap", "[NAME")(idle),)},
        "the grammar of zap: its brackets do not match",
    ),
    "slot": ({"contents": (verb("zap", "VICTIM")(idle),)}, "the unknown slot VICTIM"),
    "no verb": ({"contents": (idle,)}, "is no verb, rule or choice"),
    "revisions": ({"revisions": (Revision(3),)}, "not numbered from 2"),
    "float field": ({"sheet_fields": Halves}, "the field Halves.share"),
    "list field": ({"sheet_fields": Listed}, "the field Listed.tricks"),
    "no default": ({"sheet_fields": Needy}, "luck"),
}


@pytest.fixture
def path(shelf, tmp_path):
    """A fight of a sound game, with a question waiting."""
    shelf.install(zap, DARE, messages=QUESTION)
    with Encounter.create(scenario(), tmp_path / "toy.asalto") as fight:
        for line in ("start dice 20 15 10 5", "zap Cy", "yes", "zap Dee"):
            fight.do(line)
    return tmp_path / "toy.asalto"


def listed():
    return {game["id"]: game for game in reversed(json.loads(asalto("games", "--json").out))}


@pytest.mark.parametrize(("fault", "cause"), BROKEN.values(), ids=BROKEN)
def test_a_broken_game_is_named_and_harms_no_other(shelf, path, fault, cause):
    shelf.install(**fault)
    games = listed()
    assert [name for name, game in games.items() if game["error"]] == ["toy"]
    error = games["toy"]["error"]
    assert error.startswith("The game “toy”, from the package toy-game 2.5, is broken")
    assert cause in error
    assert error in asalto("games").out
    for command in ("play", "audit"):
        ran = asalto(command, path)
        assert (ran.status, ran.out) == (2, "")
        assert error in ran.err

    assert started("cobardes", "damage Jones 3").state.combatants["Jones"].hp == 17
    assert "Trasgo" in asalto("roster", TESTS / "cases" / "casts" / "generic.toml").out
    schema = json.loads(asalto("schema", "scenario").out)
    assert schema["properties"]["rules"]["enum"] == ["5e", "cobardes", "encuentros", "generic"]
    assert "The audit passed" in asalto("demo").out


def test_english_stands_in_for_missing_spanish(path):
    assert listed()["toy"]["error"] is None
    told = asalto("replay", path, "--lang", "es").out
    assert "Ann, do you dare? (sí o no)" in told
    assert "Cy sufre 7 de daño" in told


def test_no_package_can_take_the_name_of_a_game_that_ships(shelf):
    shelf.install(name="cobardes", source="raise SystemExit('this must never run')")
    assert listed()["cobardes"]["title"] == "Infierno de Cobardes"
    assert listed()["cobardes"]["package"].startswith("asalto ")
    assert started("cobardes").state.order == ("Paco", "Jones", "Lupe", "Smith")
    assert registry.passed_over() == [("cobardes", "cobardes-game 2.5")]


def test_a_package_that_claims_a_name_in_vain_is_named(shelf):
    shelf.install(name="cobardes")
    assert "cobardes-game 2.5" in asalto("games").out


def hurt_and(fail):
    def run(play, action):
        health.hurt(play, "Cy", 5, "zap")
        fail(play)

    return verb("zap")(run)


def leave(*_):
    raise SystemExit("goodbye")


FAILING = {
    "raises": (hurt_and(lambda _: 1 // 0), "ZeroDivisionError"),
    "exits": (hurt_and(leave), "SystemExit: goodbye"),
    "unlisted choice": (hurt_and(lambda play: play.choose(DARE, "Ann")), "the choice dare is not among"),
    "no such refusal": (hurt_and(lambda play: play.refuse("no-such")), "no-such"),
    "refusal short of a fact": (hurt_and(lambda play: play.refuse("timid")), "timid is not given name"),
    "float": (hurt_and(lambda play: health.hurt(play, "Cy", 5 / 2, "zap")), "float"),
    "in a slot": (verb("zap", "ODD", slots={"ODD": Slot(lambda _: 1 // 0)})(idle), "ZeroDivisionError"),
}


@pytest.mark.parametrize(
    ("rule", "cause"),
    FAILING.values(),
    ids=FAILING,
)
def test_a_rule_that_fails_is_named_records_nothing_and_the_fight_plays_on(shelf, rule, cause):
    shelf.install(rule, messages='[refused]\ntimid.en = "{name} is timid."\n[slot]\nODD.en = "ODD"')
    fight = Encounter.create(scenario())
    send = protocol(fight)
    reply = send("zap")
    assert (reply["status"], reply["code"], reply["events"]) == ("refused", "game-failed", [])
    assert "“toy”" in reply["reason"] and cause in reply["reason"]
    reply = send("damage Cy 1")
    assert (reply["step"], reply["state"]["combatants"]["Cy"]["hp"]) == (2, 19)
    assert audit(fight).findings == ()


NEEDS = "This needs the game “toy”, which is not installed."


@pytest.fixture
def orphan(shelf, path):
    shelf.remove()
    return path


@pytest.mark.parametrize("command", ["play", "audit"])
def test_a_fight_without_its_game_says_which_it_needs(orphan, command):
    before = asalto("export", orphan).out
    ran = asalto(command, orphan, stdin="yes")
    assert (ran.status, ran.out) == (2, "")
    assert NEEDS in ran.err
    assert asalto("export", orphan).out == before


@pytest.mark.parametrize("form", ["jsonl", "cloudevents", "csv", "markdown"])
def test_a_fight_without_its_game_still_exports(shelf, path, form):
    before = asalto("export", path, "--format", form).out
    shelf.remove()
    ran = asalto("export", path, "--format", form)
    assert (ran.status, len(ran.out.splitlines())) == (0, len(before.splitlines()))
    if form in ("jsonl", "cloudevents"):
        assert ran.out == before
    else:
        assert "Cy takes 7 damage: 13 hp." in ran.out


def test_a_fight_without_its_game_still_replays(orphan):
    ran = asalto("replay", orphan)
    assert ran.status == 0
    assert all(row in ran.out for row in ("3 Ann: zap Cy", "Ann: nerve 2 of 2.", "Cy takes 7 damage: 13 hp."))


def test_a_fight_without_its_game_still_shows_its_state(orphan):
    ran = asalto("state", orphan)
    assert (ran.status, "13/20" in ran.out, NEEDS in ran.err) == (0, True, True)
    state = json.loads(asalto("state", orphan, "--json").out)
    assert (state["combatants"]["Cy"]["hp"], state["combatants"]["Ann"]["counters"]) == (13, {"nerve": 2})
    assert (state["question"]["to"], state["question"]["options"]) == ("Ann", ["yes", "no"])
    assert "Ann" in state["question"]["text"]
    assert json.loads(asalto("state", orphan, "--json", "--at", 4).out)["question"] is None


@pytest.mark.parametrize("command", ["state", "replay", "export"])
def test_without_its_game_nobody_can_say_what_the_players_may_see(orphan, command):
    ran = asalto(command, orphan, "--view", "players")
    assert (ran.status, ran.out) == (2, "")
    assert NEEDS in ran.err


def test_the_fight_goes_on_once_its_game_is_back(shelf, orphan):
    shelf.install(zap, DARE, messages=QUESTION)
    assert "Dee takes 7 damage" in asalto("play", orphan, stdin="yes").out
