import json
import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from asalto.table import cli
from asalto.table.cli.app import COMMANDS
from support import RELEASED, asalto, spawn, started


@pytest.fixture
def fight(tmp_path):
    started(path=tmp_path / "a.asalto").close()
    return tmp_path / "a.asalto"


@pytest.mark.parametrize(
    "arguments", ["", "-h", "--help", "--verbose", "--lang", "--lang es", "--lang=fr -h"]
)
def test_asalto_alone_says_what_to_type(arguments):
    ran = asalto(*arguments.split())
    assert ran.status == 0
    assert all(name in ran.out for name in ("asalto demo", "--rules cobardes", *COMMANDS))


def test_it_says_its_version():
    assert asalto("--lang", "es", "--version") == (0, f"asalto {version('asalto')}\n", "")


@pytest.mark.parametrize("options", ["--lang es", "--lang=es", "-h", "--json --lang es --at=1", "--lang fr"])
def test_options_may_stand_before_the_commands_name(options, fight):
    assert asalto(*options.split(), "state", fight) == asalto("state", fight, *options.split())


def test_the_state_in_json_loads_neither_the_engine_nor_another_command(fight):
    code = "import sys; from asalto.table.cli import run; run(sys.argv[1:]); print(*sys.modules)"
    out = subprocess.check_output([sys.executable, "-c", code, "state", fight, "--json"], text=True)
    loaded = out.splitlines()[-1].split()
    assert [name for name in loaded if name.startswith(("asalto.engine", "asalto.table.cli.commands."))] == [
        "asalto.table.cli.commands.state"
    ]


@pytest.mark.parametrize(
    ("variables", "heading"),
    [
        ("LANGUAGE=es LANG=en_US.UTF-8", "Órdenes"),
        ("LANGUAGE=en LC_ALL=es_ES.UTF-8", "Commands"),
        ("LANGUAGE=ca:es_ES:en", "Órdenes"),
        ("LANGUAGE=en_GB:es", "Commands"),
        ("LANGUAGE=C:es", "Commands"),
        ("LANGUAGE=fr LANG=es", "Commands"),
        ("LC_ALL=C LC_MESSAGES=es", "Commands"),
        ("LC_MESSAGES=es_MX LANG=en_US", "Órdenes"),
        ("LANG=es_ES@euro", "Órdenes"),
        ("LANG=estonian", "Commands"),
    ],
)
def test_the_language_is_chosen_in_gettexts_order(variables, heading, monkeypatch, capsys):
    given = dict(pair.split("=") for pair in variables.split())
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, given.get(name, ""))
    assert cli.run([]) == 0
    assert f"{heading}:" in capsys.readouterr().out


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
        (["ply", "--lang", "es"], "No existe la orden «ply»"),
        (["--frob", "state", "x"], "See `asalto state --help`"),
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
    environment = os.environ | {"LANGUAGE": "", "LC_ALL": "es_ES.ISO-8859-1"}
    environment |= {"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with spawn("play", fight, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as process:
        assert "Jones sufre 3 de daño" in process.communicate("daño Jones 3".encode())[0].decode()


@pytest.mark.parametrize("arguments", ["play --verbose", "--verbose play"])
def test_verbose_writes_json_diagnostics_bound_to_fight_and_step(arguments, fight):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with spawn(*arguments.split(), fight, **pipes) as process:
        entry = json.loads(process.communicate(b"next")[1].splitlines()[-1])
    assert (entry["fight"], entry["step"], entry["status"]) == (str(fight), 3, "done")


@pytest.mark.parametrize("game", RELEASED)
@pytest.mark.parametrize("language", ["en", "es"])
def test_the_demo_fits_a_couple_of_screens_and_leaves_nothing(game, language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = asalto("demo", game, "--lang", language)
    assert (ran.status, list(tmp_path.iterdir())) == (0, [])
    assert len(ran.out.splitlines()) < 125
    assert max(map(len, ran.out.splitlines())) <= 80


@pytest.mark.parametrize("game", RELEASED)
def test_the_demo_undoes_replays_corrects_and_audits_a_fight_that_can_be_played_on(game, tmp_path):
    shown = asalto("demo", game, "--save", tmp_path / "demo.asalto").out
    assert all(
        part in shown for part in ("Undo", "Redo", "── Round 2", "Correction", "Was:", "The audit passed")
    )
    assert asalto("play", tmp_path / "demo.asalto", stdin="next").status == 0


def test_a_game_without_a_demo_says_so():
    ran = asalto("demo", "generic")
    assert (ran.status, ran.out) == (2, "")
    assert "The game “generic” has no demo." in ran.err


def test_the_demo_has_the_books_grenade():
    assert "The throw lands 11 m off" in asalto("demo").out
