"""Fights that format 1 wrote. They must open whole in every release, so these files are never made again."""

import json
import re
import shutil

import pytest

from asalto.engine import Encounter
from asalto.events.codec import EVENT_TYPES
from asalto.replays import audit, rebuild
from support import RELEASED, TESTS, asalto
from support.forgery import read

FIXTURES = TESTS / "fixtures" / "format-1"
TYPES_OF_FORMAT_1 = 45  # as many as release 1.0 knew


def holds(found, kept):
    """A later release may add fields to the state, and must keep these."""
    if isinstance(kept, dict):
        return isinstance(found, dict) and all(key in found and holds(found[key], kept[key]) for key in kept)
    if isinstance(kept, list):
        return isinstance(found, list) and len(found) == len(kept) and all(map(holds, found, kept))
    return found == kept


@pytest.fixture(params=[(game, kind) for game in RELEASED for kind in ("file", "export")], ids="-".join)
def stored(request, tmp_path):
    game, kind = request.param
    if kind == "file":
        shutil.copyfile(FIXTURES / f"{game}.asalto", tmp_path / "a.asalto")
    else:
        assert asalto("import", FIXTURES / f"{game}.jsonl", tmp_path / "a.asalto").status == 0
    return game, tmp_path / "a.asalto"


def test_it_opens_to_the_same_state(stored):
    game, path = stored
    kept = json.loads((FIXTURES / f"{game}.state.json").read_text(encoding="utf-8"))
    if kept["question"]:
        del kept["question"]["text"]  # wording may change
    with Encounter.open(path) as fight:
        assert holds(fight.state.to_dict(), kept)
        assert list(fight.state.combatants) == list(kept["combatants"])
        assert rebuild(path) == fight.state


def test_it_exports_the_same_bytes(stored):
    game, path = stored
    assert asalto("export", path).out.encode() == (FIXTURES / f"{game}.jsonl").read_bytes()


def test_it_is_replayed_audited_and_played_on(stored):
    _, path = stored
    assert [asalto("replay", path, "--as-played", "--view", view).status for view in ("full", "players")] == [
        0,
        0,
    ]
    with Encounter.open(path) as fight:
        fight.undo()
        fight.do("next")
        assert audit(fight).ok


@pytest.mark.parametrize("game", RELEASED)
def test_its_steps_are_still_put_to_the_rules(game):
    """An audit that excused every old step would pass too."""
    export = FIXTURES / f"{game}.jsonl"
    playing = {
        event["step"] for event in read(export) if event["type"] in ("declared", "answered", "revised")
    }
    report = audit(export)
    notes = (re.match(r"(\d+) corrections? w\w+ made as an older version", note) for note in report.unchecked)
    older_corrections = sum(int(note[1]) for note in notes if note)
    assert report.findings == ()
    assert report.steps_checked + older_corrections == len(playing)
    assert report.steps_checked >= 0.8 * len(playing)


def test_every_type_of_event_that_it_had_is_in_some_fixture():
    found = {event["type"] for export in FIXTURES.glob("*.jsonl") for event in read(export)}
    assert len(found) == TYPES_OF_FORMAT_1
    assert found <= set(EVENT_TYPES)
