"""The game in `plugin/`, built and installed as a package of its own, and played through the command line."""

import ast
import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

import jsonschema
import pytest

from support import ASALTO, TESTS
from support.forgery import rechained, write

SOURCE = TESTS / "plugin"
SCENARIO = SOURCE / "embers" / "demo.toml"

# One fight, by the names that the tests give its lines. Iria's way leads through Bruno's cell, 4,2.
LINES = {
    "start": "start dice 20 15 10 5",
    "move": "move 6,2",
    "strike": "yes dice 15",
    "shield": "yes",
    "onto the ally": "force Iria: move 4,2",
    "undo": "undo",
    "redo": "redo",
    "back to the start": "undo to 2",
    "weaken": "set Iria hp 5",
    "move again": "move 6,2",
    "strike again": "yes dice 15",
    "felled": "no dice 3",
    "get up": "set Iria hp 12",
    "step out": "force Iria: move 3,2",
    "odds": "odds flare 2,4",
    "flare": "llamarada 5,4 ancha dados 4 5 13 12 3 11",
    "widen": "set Iria flare.burst.radius 3",
    "bless": "force Iria: bless Bruno",
    "bless again": "force Iria: bless Iria, Bruno",
    "no sparks": "force Iria: flare 5,4",
    "Bruno's turn": "next",
    "blessed attack": "attack Hag dice 2 5",
    "enemy's shield": "yes",
    "hurt": "damage Iria 1",
    "secret": "apply Bruno blessed secret",
    "secret bonus": "force Bruno: attack Ghoul dice 1 3",
    "end": "end",
}


@pytest.fixture(scope="session")
def environment(tmp_path_factory):
    """Of a process that finds the game installed. It is built from a copy, since building leaves litter."""
    folder = tmp_path_factory.mktemp("plugin")
    shutil.copytree(SOURCE, folder / "source")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-cache-dir"]
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, *offline, "--target", folder / "site", folder / "source"], check=True)
    assert (folder / "site" / "asalto_embers-0.3.dist-info" / "WHEEL").exists()
    return os.environ | {"PYTHONPATH": str(folder / "site"), "LANGUAGE": "", "LC_ALL": "C", "PYTHONUTF8": "1"}


@pytest.fixture(scope="session")
def run(environment):
    def command(*arguments, stdin="", status=0):
        line = [*ASALTO, *map(str, arguments)]
        ran = subprocess.run(line, input=stdin, env=environment, capture_output=True, encoding="utf-8")
        assert ran.returncode == status, ran.stderr
        return ran.stdout

    return command


class Played(NamedTuple):
    path: Path
    replies: dict

    def combatant(self, line, name):
        return self.replies[line]["state"]["combatants"][name]

    def events(self, line, tag):
        return [event for event in self.replies[line]["events"] if event["type"] == tag]


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture(scope="session")
def fight(run, tmp_path_factory):
    path = tmp_path_factory.mktemp("embers") / "kiln.asalto"
    out = run(
        "play", path, "--scenario", SCENARIO, "--seed", "kiln", "--json", stdin="\n".join(LINES.values())
    )
    replies = dict(zip(LINES, objects(out), strict=True))
    assert [name for name, reply in replies.items() if reply["status"] == "refused"] == [
        "onto the ally",
        "no sparks",
    ]
    return Played(path, replies)


@pytest.fixture(scope="session")
def players_replay(run, fight):
    return run("replay", fight.path, "--view", "players", "--as-played")


def test_it_imports_only_the_kit_the_events_and_the_libraries_that_they_are_made_with():
    modules = set()
    for path in (SOURCE / "embers").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    assert modules - sys.stdlib_module_names == {
        "asalto.engine.rules",
        "asalto.events",
        "attrs",
        "msgspec.structs",
    }


def test_its_own_tests_pass(environment):
    line = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    ran = subprocess.run(line, cwd=SOURCE, env=environment, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stdout


def test_it_is_listed(run):
    listed = {"id": "embers", "package": "asalto-embers 0.3", "title": "Ascuas", "revision": 1, "error": None}
    assert listed in json.loads(run("games", "--json", "--lang", "es"))


def test_its_demo_runs(run):
    shown = run("demo", "embers")
    parts = (
        "Two wardens corner",
        "Iria's shield stops Ghoul.",
        "Hag ducks, and takes half.",
        "The audit passed",
    )
    assert [part for part in parts if part not in shown] == []


# Reactions


def test_the_mover_stands_where_it_is_interrupted_and_the_ally_there_stays(fight):
    question = fight.replies["move"]["question"]
    assert question["text"] == "Ghoul, do you strike at Iria in passing? (yes or no)"
    assert [fight.combatant("move", name)["at"] for name in ("Iria", "Bruno")] == [[4, 2], [4, 2]]


def test_a_shield_is_asked_for_inside_the_opportunity_attack_and_the_move_goes_on(fight):
    assert (fight.replies["strike"]["question"]["to"], fight.combatant("strike", "Iria")["at"]) == (
        "Iria",
        [4, 2],
    )
    iria = fight.combatant("shield", "Iria")
    assert (iria["at"], iria["hp"], iria["counters"]) == ([6, 2], 12, {"sparks": 3})
    assert fight.combatant("shield", "Bruno")["at"] == [4, 2]


def test_undo_takes_back_the_move_with_its_answers_and_redo_restores_it(fight):
    assert fight.replies["undo"]["state"] == fight.replies["start"]["state"]
    assert fight.replies["redo"]["state"] == fight.replies["shield"]["state"]


def test_a_mover_that_is_felled_stops_there(fight):
    iria = fight.combatant("felled", "Iria")
    assert (iria["at"], iria["hp"], iria["conditions"]) == ([4, 2], 0, ["felled"])


def test_a_weapons_property_adds_to_its_damage(fight):
    [roll] = fight.events("felled", "rolled")
    assert (roll["total"], roll["modifiers"]) == (5, [{"source": "barbs", "value": 2}])


def test_only_an_ally_of_the_one_hurt_takes_offence(fight):
    assert fight.combatant("strike again", "Bruno")["conditions"] == []
    assert fight.combatant("felled", "Bruno")["conditions"] == ["angry"]


def test_the_ally_still_holds_its_cell_after_the_other_has_left(fight):
    assert fight.replies["onto the ally"]["reason"] == "Bruno is at 4,2."


# Spells


def test_a_save_halves_the_flare_and_its_own_argument_widens_it(fight):
    assert fight.events("flare", "declared")[0]["action"]["data"] == {"shape": "wide"}
    harm = {event["target"]: event["amount"] for event in fight.events("flare", "damaged")}
    assert harm == {"Iria": 4, "Bruno": 9, "Ghoul": 9, "Hag": 4}


def test_spells_spend_a_counter_until_it_is_empty(fight):
    lines = ("get up", "flare", "bless", "bless again")
    assert [fight.combatant(line, "Iria")["counters"]["sparks"] for line in lines] == [4, 2, 1, 0]
    assert fight.replies["no sparks"]["reason"] == "That takes 1 of sparks, and Iria has 0."


def test_a_length_inside_a_record_is_set_in_the_games_unit(fight):
    [changed] = fight.events("widen", "sheet_changed")
    assert changed["sheet"]["traits"]["flare"] == {"dc": 13, "burst": {"dice": "2d6", "radius": 300}}


def test_a_bonus_die_is_the_one_in_the_effects_data(fight):
    bonus, attack = fight.events("blessed attack", "rolled")
    assert (bonus["dice"], bonus["faces"]) == ("1d6", [5])
    modifiers = {modifier["source"]: modifier["value"] for modifier in attack["modifiers"]}
    assert (attack["total"], modifiers) == (12, {"attack": 3, "angry": 2, "blessed": 5})


def test_damage_ends_the_focus_and_all_that_it_sustains(fight):
    ended = [(event["bearer"], event["kind"]) for event in fight.events("hurt", "effect_ended")]
    assert ended == [("Iria", "focused"), ("Iria", "blessed"), ("Bruno", "blessed")]


def test_a_new_focus_ends_what_the_old_one_sustained(fight):
    assert fight.combatant("bless", "Bruno")["conditions"] == ["angry", "blessed"]
    assert [event["kind"] for event in fight.events("bless again", "effect_ended")] == ["focused", "blessed"]


def test_odds_weigh_the_save(fight):
    """Only the Ghoul is caught. It saves on 13 or more, and half of 2d6, rounded down, averages 3.25."""
    odds = fight.replies["odds"]["result"]
    assert (odds["exact"], list(odds["combatants"])) == (True, ["Ghoul"])
    assert odds["combatants"]["Ghoul"]["damage"] == pytest.approx(0.4 * 3.25 + 0.6 * 7)


def test_completion_offers_its_own_argument(environment):
    program = """
import sys
from asalto.engine import Encounter
from asalto.engine.encounter import referee_of
from asalto.engine.language.completion import complete

scope = referee_of(Encounter.create(sys.argv[1])).scope()
for typed, language in ("Iria: flare 4,4 wid", "en"), ("Iria: llamarada 4,4 estr", "es"):
    print(*(each.text for each in complete(typed, scope, language)))
"""
    out = subprocess.check_output([sys.executable, "-c", program, SCENARIO], env=environment, text=True)
    assert out.splitlines() == ["wide", "estrecha"]


# The other commands


@pytest.mark.parametrize(
    ("language", "rows"),
    [
        ("en", ["Iria: flare 5,4 wide", "Hag ducks, and takes half.", "Iria: sparks 2 of 4.", "+2 barbs"]),
        (
            "es",
            [
                "Iria: llamarada 5,4 ancha",
                "Hag se agacha y sufre la mitad.",
                "Iria: chispas 2 de 4.",
                "+2 púas",
            ],
        ),
    ],
)
def test_it_is_replayed_in_its_own_words(run, fight, language, rows):
    told = run("replay", fight.path, "--lang", language)
    assert [row for row in rows if row not in told] == []


def test_an_export_is_imported_and_audited_and_a_forged_one_fails(run, fight, tmp_path):
    exported = run("export", fight.path)
    (tmp_path / "a.jsonl").write_text(exported, encoding="utf-8")
    run("import", tmp_path / "a.jsonl", tmp_path / "a.asalto")
    report = json.loads(run("audit", tmp_path / "a.asalto", "--json"))
    assert (report["ok"], report["steps_checked"]) == (True, len(LINES) - 3)  # but for `odds` and refusals
    assert report["seal"] == fight.replies["end"]["seal"]

    events = objects(exported)
    spent = next(event for event in events if event["type"] == "counter_set" and event["step"] > 1)
    spent["left"] += 1
    report = json.loads(run("audit", write(tmp_path / "b.jsonl", rechained(events)), "--json", status=1))
    assert (report["findings"][0]["step"], report["findings"][0]["check"]) == (spent["step"], "rules")


def test_it_is_simulated_by_its_own_tactics_and_alike_in_several_processes(run, tmp_path):
    simulate = ("simulate", SCENARIO, "--runs", 20, "--seed", "kiln", "--json")
    alone = json.loads(run(*simulate, "--jobs", 1, "--save", 1, tmp_path / "run.asalto"))
    assert json.loads(run(*simulate, "--jobs", 2)) == alone
    assert sum(side["runs"] for side in alone["wins"].values()) == 20
    assert "Iria: flare" in run("replay", tmp_path / "run.asalto")


def test_the_schema_of_scenarios_knows_its_fields(run):
    is_valid = jsonschema.Draft202012Validator(json.loads(run("schema", "scenario"))).is_valid
    scenario = tomllib.loads(SCENARIO.read_text(encoding="utf-8"))
    assert is_valid(scenario)
    scenario["combatants"][0]["flare"]["burst"]["radius"] = -1
    assert not is_valid(scenario)


def test_a_spreadsheet_may_have_its_columns(run, tmp_path):
    (tmp_path / "a.csv").write_text("Nombre;PG;Chispas;Escudo;Armas\nUxía;9;3;sí;garfio\n", encoding="utf-8")
    [sheet] = json.loads(run("roster", tmp_path / "a.csv", "--rules", "embers", "--json"))
    assert [sheet[field] for field in ("hp", "sparks", "shield", "weapons")] == [9, 3, True, ["hook"]]


def test_a_roster_is_written_with_its_records(run):
    iria = json.loads(run("roster", SCENARIO, "--json"))[0]
    assert iria["flare"] == {"dc": 13, "burst": {"dice": "2d6", "radius": 1.5}}


# The players' view


def test_the_players_see_their_own_shield_asked_for_and_never_the_enemys(players_replay):
    assert "Iria, do you raise a shield against Ghoul?" in players_replay
    assert "Hag's shield stops Bruno." in players_replay
    assert "Hag, do you" not in players_replay and "Hag: yes" not in players_replay


def test_the_players_stream_has_no_secret_question_counter_or_die(run, fight):
    events = objects(run("export", fight.path, "--view", "players"))

    def of(tag):
        return [event for event in events if event["type"] == tag]

    assert {event["to"] for event in of("asked") if event["question"] == "shield"} == {"Iria"}
    assert {event["target"] for event in of("counter_set")} == {"Iria"}
    assert [roll["dice"] for roll in fight.events("secret bonus", "rolled")] == ["1d4", "1d20"]
    assert '"1d4"' not in json.dumps(events)
    last = of("rolled")[-1]
    assert (last["total"], [each["source"] for each in last["modifiers"]]) == (6, ["attack", "angry"])


def test_an_enemys_question_waits_unseen_and_a_later_process_answers_it(run, tmp_path):
    path, lines = tmp_path / "a.asalto", "start dice 15 20 10 5\nattack Hag dice 15"
    asked = run("play", path, "--scenario", SCENARIO, stdin=lines)
    assert asked.rstrip().endswith("Hag, do you raise a shield against Bruno? (yes or no)")
    state = json.loads(run("state", path, "--json", "--view", "players"))
    assert (state["question"], state["combatants"]["Hag"]["counters"]) == (None, None)
    assert "El escudo de Hag detiene a Bruno." in run("play", path, "--lang", "es", stdin="sí")


def test_the_players_see_the_whole_of_their_own_line(players_replay):
    assert "Iria: flare 5,4 wide" in players_replay
