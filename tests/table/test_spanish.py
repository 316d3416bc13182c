"""Whoever asks for Spanish reads no English, but for ids in JSON."""

import csv
import io
import json
from pathlib import Path

import pytest

from asalto.engine import Encounter, registry
from asalto.engine.content import PowerForm, WeaponForm, option_types, sheet_types
from asalto.engine.rules import field_types
from asalto.table.cli.app import COMMANDS
from support import GAMES, RELEASED, asalto, protocol, started
from support.random_fights import LineMaker, random_scenario
from support.receiving import receiving
from support.spanish import english_in, in_spanish


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def said(*arguments):
    ran = asalto(*arguments, "--lang", "es")
    return ran.out + ran.err


def against_the_default_side(game):
    scenario = random_scenario(game, 1)
    for sheet in scenario["combatants"]:
        sheet.pop("skills", None)
        if sheet["side"] not in scenario["players"]:
            del sheet["side"]
    return scenario


def lines_to_try(fight, rules):
    """Help, every field with a bad value, a random fight, and questions about it."""
    maker, name = LineMaker(fight, seed=1), next(iter(fight.state.combatants))
    fields = {
        f"set {name}": sheet_types(rules),
        "add Extra": sheet_types(rules),
        "option": option_types(rules),
        "weapon bottle": field_types(WeaponForm) | field_types(rules.weapon_fields),
        "power bottle": field_types(PowerForm).keys() - {"area", "save", "spends", "apply", "half"},
    }
    yield from ("help", *(f"help {verb}" for verb in rules.verbs), "achieve", "start surprise enemies")
    yield from (f"{start} {field} mucho" for start, names in fields.items() for field in names)
    yield from (maker.line() for _ in range(150))
    while fight.state.question:
        yield "undo"
    yield from (f"sheet {each}" for each in fight.state.combatants)
    yield from (
        "achieve enemies",
        "achieve enemies",
        "state",
        "log 99",
        "whatif strike 3",
        "explain 2",
        "end",
    )


@pytest.mark.parametrize("game", GAMES)
def test_a_fight_through_every_outlet(game):
    scenario, rules = against_the_default_side(game), registry.load(game)
    Path("escena.json").write_text(json.dumps(scenario))
    with Encounter.create(scenario, "f.asalto", seed="1") as fight:
        send = protocol(fight, "es")
        replies = [send(in_spanish(line, rules)) for line in lines_to_try(fight, rules)]
    with receiving("/api/webhooks/1/x", lambda _, body: json.loads(body)["content"]) as discord:
        said("post", "f.asalto", discord.url)
    _, *rows = csv.reader(io.StringIO(said("export", "f.asalto", "--format", "csv")))
    texts = [
        *(reply["reason"] or reply["text"] for reply in replies),
        *(said(command, "f.asalto") for command in ("state", "replay", "audit")),
        said("export", "f.asalto", "--format", "markdown"),
        said("simulate", "escena.json", "--runs", "2", "--jobs", "1"),
        said("roster", "escena.json"),
        *(row[-1] for row in rows),
        *discord.taken,
    ]
    assert discord.taken and all("enemigos" in text for text in texts[len(replies) :][:2])
    assert english_in(*texts) == {}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("reglas = cobardes", "línea 1, columna 10: falta un valor"),
        ('\nreglas = "cobardes\n', "línea 2, columna 19: hay unas comillas sin cerrar"),
        ('reglas = "a"\nreglas = "b"\n', "repetida"),
        ("reglas: cobardes", "una clave con su valor"),
        ('jugadores = ["a" "b"]', "falta una coma"),
        ('título = "C:\\mapas"', "barra invertida"),
        ('{"reglas": "a" "título": "b"}', "línea 1, columna 16: falta una coma"),
        ('{"reglas": "a", "reglas": "b"}', '"reglas" está repetida'),
        ('reglas = "cobardes"\ncombatientes = [{nombre = "Ana", en_mano = "x"}]', "Ana].en_mano: "),
        ('reglas = "cobardes"\narmas.honda = {clase = "x", daño = "1d4"}', "armas.honda.clase: "),
    ],
)
def test_a_fault_in_a_file(content, cause):
    Path("escena").write_text(content, encoding="utf-8")
    text = said("play", "f.asalto", "--scenario", "escena")
    assert (cause in text, english_in(text)) == (True, {})


@pytest.mark.parametrize("game", RELEASED)
def test_the_demo(game):
    assert english_in(said("demo", game)) == {}


def test_the_audit_names_a_games_own_verb():
    started("cobardes", "aim Jones", "distract Paco", path="f.asalto").close()
    assert "distraer 4" in said("audit", "f.asalto")


def test_help_and_wrong_calls():
    with started(path="f.asalto") as fight:
        requests = [protocol(fight, "es")(line)["reason"] for line in ("{", '{"linea": 1}', '{"line": 1}')]
    calls = [
        *(f"{command} --help" for command in COMMANDS if command != "schema"),
        *("state", "state f.asalto otro", "state f.asalto --round x", "export f.asalto --after -1"),
        *("simulate x --runs 0", "simulate x", "simulate .", "export f.asalto --output x/y", "audit x.jsonl"),
    ]
    texts = [said(*call.split()) for call in calls]
    ids = {*COMMANDS, *GAMES, "players", "full"}
    assert {word: row for word, row in english_in(*requests, *texts).items() if word not in ids} == {}
