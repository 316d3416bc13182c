"""Fights that releases wrote. They must open whole in every later one, so they are never made again."""

import json
import re
import shutil

import pytest

from asalto.engine import Encounter
from asalto.events.codec import EVENT_TYPES
from asalto.replays import audit, rebuild
from support import GAMES, RELEASED, TESTS, asalto
from support.forgery import read

RELEASE_1, RELEASE_2 = (TESTS / "fixtures" / folder for folder in ("format-1", "release-2.0"))
FIGHTS = [*(RELEASE_1 / game for game in RELEASED), *(RELEASE_2 / game for game in GAMES)]
each_fight = pytest.mark.parametrize("kept", FIGHTS, ids=lambda kept: f"{kept.parent.name}/{kept.name}")


def holds(found, kept):
    """A later release may add fields to the state, and must keep these."""
    if isinstance(kept, dict):
        return isinstance(found, dict) and all(key in found and holds(found[key], kept[key]) for key in kept)
    if isinstance(kept, list):
        return isinstance(found, list) and len(found) == len(kept) and all(map(holds, found, kept))
    return found == kept


@pytest.fixture(params=["file", "export"])
def path(request, kept, tmp_path):
    if request.param == "file":
        shutil.copyfile(kept.with_suffix(".asalto"), tmp_path / "a.asalto")
    else:
        assert asalto("import", kept.with_suffix(".jsonl"), tmp_path / "a.asalto").status == 0
    return tmp_path / "a.asalto"


@each_fight
def test_it_opens_to_the_same_state(kept, path):
    state = json.loads(kept.with_suffix(".state.json").read_text(encoding="utf-8"))
    if state["question"]:
        del state["question"]["text"]  # wording may change
    with Encounter.open(path) as fight:
        assert holds(fight.state.to_dict(), state)
        assert list(fight.state.combatants) == list(state["combatants"])
        assert rebuild(path) == fight.state


@each_fight
def test_it_exports_the_same_bytes(kept, path):
    assert asalto("export", path).out.encode() == kept.with_suffix(".jsonl").read_bytes()


@pytest.mark.parametrize("kept", [RELEASE_2 / game for game in GAMES], ids=GAMES)
def test_the_players_are_shown_the_same_bytes(kept, path):
    """They hold its seals, and programs resume by its numbers. An import makes the view afresh."""
    shown = asalto("export", path, "--view", "players").out.encode()
    assert shown == kept.with_suffix(".players.jsonl").read_bytes()


@pytest.mark.parametrize("game", GAMES)
def test_its_seats_are_kept(game, tmp_path):
    path = shutil.copyfile(RELEASE_2 / f"{game}.asalto", tmp_path / "a.asalto")
    assert '"Ana"' in asalto("seat", path, "--json").out


@each_fight
def test_it_is_replayed_audited_and_played_on(path):
    for view in ("full", "players"):
        assert asalto("replay", path, "--as-played", "--view", view).status == 0
    with Encounter.open(path) as fight:
        fight.undo()
        fight.do("next")
        assert audit(fight).ok


@each_fight
def test_its_steps_are_still_put_to_the_rules(kept):
    """An audit that excused every old step would pass too."""
    export = kept.with_suffix(".jsonl")
    playing = {
        event["step"] for event in read(export) if event["type"] in ("declared", "answered", "revised")
    }
    report = audit(export)
    notes = (re.match(r"(\d+) corrections? w\w+ made as an older version", note) for note in report.unchecked)
    older_corrections = sum(int(note[1]) for note in notes if note)
    assert report.findings == ()
    assert report.steps_checked + older_corrections == len(playing)
    assert report.steps_checked >= 0.8 * len(playing)


@pytest.mark.parametrize(("release", "types"), [(RELEASE_1, 45), (RELEASE_2, 62)], ids=["1.0", "2.0"])
def test_every_type_of_event_that_it_had_is_in_some_fixture(release, types):
    found = {event["type"] for export in release.glob("*.jsonl") for event in read(export)}
    assert len(found) == types
    assert found <= set(EVENT_TYPES)
