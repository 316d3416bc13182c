"""Whatever a scenario or a roster holds, it gives a clear error or sheets that can join a fight."""

import csv
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from asalto.engine import Encounter, registry
from asalto.engine.referee import Referee
from asalto.engine.rosters.loading import load_roster
from asalto.engine.scenarios import Scenario
from asalto.events import AsaltoError
from support import GAMES, cast

quick = settings(
    max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)

KEY_WORDS = """name side hp max_hp defence attack size abilities modifiers skills weapons holding ammo
conditions count secret at speed initiative saves str dex resistant unarmed kind damage range rows grid map
options players combatants objectives distance HP Value StatBlock Abilities InitiativeModifier Name Modifier
player gear ammo.rifle skills.x"""
CELLS = """0|1|-3|+2|12/20|5/0|2d6|0d0|1,5|1.000|9e+99|30 ft|16 (+3)|3 ()|NA|sí|large|huge or tiny|rifle
|bow, knife x0|rifle 2|unarmed|prone|fatigue 2|poisoned 1d4|"x" +1 attack|dead|melee|position 2,1|..#|hex"""

KEYS = st.sampled_from(KEY_WORDS.split())
TEXTS = st.text(max_size=6) | st.sampled_from(CELLS.split("|"))
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 30) | st.integers() | st.floats() | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS | TEXTS, inner, max_size=3),
    max_leaves=5,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


def assert_clear(error):
    assert error.say("en") != error.say("es")


def check_roster(path, content, game):
    path.write_bytes(content)
    rules = game and registry.load(game)
    try:
        roster = load_roster(path, rules)
    except AsaltoError as error:
        return assert_clear(error)
    assert all(note.say(language) for note in roster.notes for language in ("en", "es"))
    json.dumps(roster.sheets, allow_nan=False, ensure_ascii=False).encode()
    if rules and sum(sheet.get("count", 1) for sheet in roster.sheets) < 100:
        referee = Referee.create(Scenario(rules, weapons=roster.pool.weapons, entries=roster.pool.entries))
        assert len(referee.timeline.state.combatants.side_of) >= len(roster.sheets)
    return None


@quick
@given(st.sampled_from(GAMES), st.integers(0, 4), KEYS, VALUES)
def test_a_scenario_with_any_value_anywhere(game, place, key, value):
    scenario = cast(game, map={"size": [9, 9]}, options={})
    weapon = next(iter(scenario["weapons"].values()))
    [scenario, scenario["combatants"][0], scenario["map"], scenario["options"], weapon][place][key] = value
    try:
        fight = Encounter.create(scenario)
    except AsaltoError as error:
        assert_clear(error)
    else:
        assert fight.state.round is None
        assert fight.events()


@quick
@given(st.sampled_from([None, *GAMES]), st.lists(st.tuples(KEYS, TEXTS), max_size=3), st.sampled_from(",;\t"))
def test_a_spreadsheet_with_any_cells(folder, game, columns, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, escapechar="\\").writerows(
        zip(("name", "Orc"), *columns, strict=True)
    )
    check_roster(folder / "r.csv", text.getvalue().encode(), game)


@quick
@given(st.sampled_from([None, *GAMES]), st.dictionaries(KEYS, VALUES, max_size=3))
def test_json_with_any_values(folder, game, sheet):
    check_roster(folder / "r.json", json.dumps([{"name": "Orc"} | sheet]).encode(), game)


@quick
@given(
    st.sampled_from(["csv", "json", "toml", "asalto"]),
    st.sampled_from([b"", b"name,hp\n"]),
    st.binary(max_size=30),
)
def test_any_bytes(folder, suffix, start, rest):
    check_roster(folder / f"bytes.{suffix}", start + rest, "cobardes")
