import json
import os
import subprocess

import pytest

from asalto.table.cli.app import COMMANDS
from support import GAMES, asalto, spawn, started


@pytest.fixture
def fight(tmp_path):
    started(path=tmp_path / "a.asalto").close()
    return tmp_path / "a.asalto"


def test_asalto_alone_says_what_to_type():
    ran = asalto()
    assert ran.status == 0
    assert all(name in ran.out for name in ("asalto demo", "--rules cobardes", *COMMANDS))


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_in_both_languages(command):
    english, spanish = asalto(command, "--help"), asalto("--lang", "es", command, "--help")
    assert (english.status, spanish.status) == (0, 0)
    assert "Usage:" in english.out
    assert "Uso:" in spanish.out


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["ply"], "Did you mean “play”"),
        (["--frob"], "no option --frob"),
        (["state"], "FIGHT is missing"),
        (["state", "x", "--jsn"], "Did you mean “--json”"),
        (["state", "x", "--lang", "fr"], "--lang must be en or es"),
        (["state", "x", "--at", "soon", "--lang=es"], "--at no admite ese valor"),
        (["state", "x", "--at", "1", "--round", "1"], "not both"),
        (["state", "nowhere.asalto"], "no fight at nowhere.asalto"),
        (["play", "nowhere.asalto"], "--rules cobardes"),
    ],
)
def test_a_wrong_call_exits_with_2_and_says_why(arguments, says):
    ran = asalto(*arguments)
    assert (ran.status, ran.out) == (2, "")
    assert says in ran.err


def test_a_fight_is_never_created_over_a_file(fight):
    before = fight.read_bytes()
    assert asalto("play", fight, "--rules", "encuentros").status == 2
    assert asalto("replay", fight, "--html", fight).status == 2
    assert fight.read_bytes() == before


def test_a_script_stops_at_its_first_refused_line_and_names_it(fight):
    ran = asalto("play", fight, stdin="# ambush\ndamage Jones 1\n\ndamage Nobody 1\ndamage Jones 5\n")
    assert (ran.status, ran.err.startswith("Line 4 was refused")) == (1, True)
    assert json.loads(asalto("state", fight, "--json").out)["combatants"]["Jones"]["hp"] == 19


def test_control_characters_in_a_note_do_not_reach_the_terminal(fight):
    asalto("play", fight, stdin="note \x1b[2Jboo\x07")
    assert not {"\x1b", "\x07"} & set(asalto("replay", fight).out + asalto("explain", fight, 3).out)


def test_the_language_follows_the_locale_and_output_is_utf8_without_one(fight):
    environment = os.environ | {"LC_ALL": "es_ES.ISO-8859-1", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with spawn("play", fight, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as process:
        assert "Jones sufre 3 de daño" in process.communicate("daño Jones 3".encode())[0].decode()


def test_verbose_writes_json_diagnostics_bound_to_fight_and_step(fight):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with spawn("play", fight, "--verbose", **pipes) as process:
        entry = json.loads(process.communicate(b"next")[1].splitlines()[-1])
    assert (entry["fight"], entry["step"], entry["status"]) == (str(fight), 3, "done")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", ["en", "es"])
def test_the_demo_fits_a_couple_of_screens_and_leaves_nothing(game, language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = asalto("demo", game, "--lang", language)
    assert (ran.status, list(tmp_path.iterdir())) == (0, [])
    assert len(ran.out.splitlines()) < 125
    assert max(map(len, ran.out.splitlines())) <= 80


@pytest.mark.parametrize("game", GAMES)
def test_the_demo_undoes_replays_corrects_and_audits_a_fight_that_can_be_played_on(game, tmp_path):
    shown = asalto("demo", game, "--save", tmp_path / "demo.asalto").out
    assert all(
        part in shown for part in ("Undo", "Redo", "── Round 2", "Correction", "Was:", "The audit passed")
    )
    assert asalto("play", tmp_path / "demo.asalto", stdin="next").status == 0


def test_the_demo_has_the_books_grenade():
    assert "The throw lands 11 m off" in asalto("demo").out
