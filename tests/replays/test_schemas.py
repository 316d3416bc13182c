"""`asalto schema`."""

import json
import tomllib
from functools import cache

import pytest
from jsonschema import Draft202012Validator

from asalto.engine import Encounter, InputError
from asalto.events.codec import EVENT_TYPES
from support import GAMES, TESTS, asalto, cast, started
from support.random_fights import random_scenario


@cache
def schema(*arguments):
    return json.loads(asalto("schema", *arguments).out)


def fits(data, name):
    return Draft202012Validator(schema(name)).is_valid(data)


@pytest.mark.parametrize("name", ["events", "scenario"])
def test_it_is_a_schema_that_describes_every_type_and_field(name):
    Draft202012Validator.check_schema(schema(name))
    lacking = [
        f"{title}.{field}"
        for title, definition in schema(name)["$defs"].items()
        for field, described in [("", definition), *definition["properties"].items()]
        if not described.get("description")
    ]
    assert lacking == [], "give each a docstring row, or a scenario's field an entry in an [about-…] section"


def parts_of(schema):
    """It and all the schemas within it, but for the conditions that only say which keys are needed."""
    if isinstance(schema, dict):
        yield schema
        named = [*schema.get("$defs", {}).values(), *schema.get("properties", {}).values()]
        listed = [part for key in ("anyOf", "allOf", "prefixItems") for part in schema.get(key, ())]
        for part in [*named, *listed, schema.get("items"), schema.get("additionalProperties")]:
            yield from parts_of(part)


@pytest.mark.parametrize("name", ["events", "scenario"])
def test_it_keeps_to_what_strict_validators_and_typescript_generators_take(name):
    needs_type = {"properties", "required", "items", "minimum", "minLength", "pattern"}
    parts = list(parts_of(schema(name)))
    assert len(parts) > 500
    assert "anyOf" in schema(name)  # a generator makes a union of it, and nothing of an `if`
    for part in parts:
        assert "allOf" not in part and part.get("items") is not False, part
        assert isinstance(part.get("type"), str) or not part.keys() & {"type", *needs_type}, part
        assert set(part.get("required", ())) <= set(part.get("properties", ())), part


def test_the_manual_lists_every_event_type():
    page = (TESTS.parent / "docs" / "feeding-tools.md").read_text(encoding="utf-8")
    assert [tag for tag in EVENT_TYPES if f"`{tag}`" not in page] == []


def test_the_event_schema_refuses_what_is_no_event(tmp_path):
    started("cobardes", "damage Jones 3", path=tmp_path / "f").close()
    event = json.loads(asalto("export", tmp_path / "f").out.splitlines()[-1])
    assert schema() == schema("events")
    assert fits(event, "events")
    assert fits(event | {"added_later": 1}, "events")
    for field in ("seq", "step", "time", "type", "amount"):
        assert not fits({name: value for name, value in event.items() if name != field}, "events")
    assert not fits(event | {"amount": "3"}, "events")
    assert not fits(event | {"type": "teleported"}, "events")


def test_every_scenario_of_the_project_fits():
    demos = (TESTS.parent / "games").glob("*/demo.toml")
    scenarios = [tomllib.loads(path.read_text(encoding="utf-8")) for path in demos]
    assert scenarios
    for scenario in scenarios + [random_scenario(game, seed) for game in GAMES for seed in (0, 1, 2, 19)]:
        Draft202012Validator(schema("scenario")).validate(scenario)


def with_sheet(game="cobardes", **fields):
    return {"rules": game, "combatants": [{"name": "Ana", **fields}]}


@pytest.mark.parametrize(
    ("scenario", "is_sound"),
    [
        (
            {"reglas": "cobardes", "título": "x", "combatientes": [{"nombre": "Ana", "tamaño": "grande"}]},
            True,
        ),
        (with_sheet(weapons="revolver", speed=7.5, saves={"will": 2}, abilities={"des": 14}), True),
        (with_sheet("encuentros", leader=True, speed="30 ft") | {"distance": 40}, True),
        (with_sheet(at="2,1") | {"map": {"size": [4, 4]}}, True),
        (with_sheet() | {"$schema": "./scenario.schema.json"}, True),
        (with_sheet() | {"armas": {"hacha": {"clase": "melee", "daño": "1d6"}}}, True),
        (with_sheet() | {"armas": {"hacha": {"clase": "melee"}}}, False),
        ({}, False),
        ({"rules": "chess"}, False),
        (cast("cobardes", titel="x"), False),
        (cast("cobardes", distance=40), False),
        (cast("cobardes", options={"group_moves": True}), False),
        (cast("cobardes", weapons={"gun": {"kind": "firearm"}}), False),
        (with_sheet() | {"weapons": {"gun": {"kind": "area", "damage": "1d6"}}}, False),
        (with_sheet() | {"map": {"grid": "round", "size": [4, 4]}}, False),
        ({"rules": "cobardes", "combatants": [{"hp": 3}]}, False),
        ({"reglas": "cobardes", "combatientes": [{"nombre": 3}]}, False),
        (with_sheet(hp=3.9), False),
        (with_sheet(secret="false"), False),
        (with_sheet(count=0), False),
        (with_sheet(leader=True), False),
        (with_sheet(abilities={"luck": 3}), False),
        (with_sheet(feats="flight"), False),
    ],
)
def test_the_scenario_schema_and_the_engine_agree(scenario, is_sound):
    assert fits(scenario, "scenario") == is_sound
    if is_sound:
        assert Encounter.create(scenario).state.combatants.keys() == {"Ana"}
    else:
        with pytest.raises(InputError):
            Encounter.create(scenario)


def test_defaults_are_in_the_games_unit_and_descriptions_in_the_readers_language():
    tables = schema("scenario", "--lang", "es")["$defs"]
    assert [tables[f"{game}.weapon"]["properties"]["reach"]["default"] for game in GAMES] == [1.5, 5, 5, 5]
    assert tables["cobardes.sheet"]["properties"]["side"]["description"] == "Su bando."
