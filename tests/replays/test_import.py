import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asalto.engine import Encounter
from asalto.replays import audit
from support import GAMES, asalto, started
from support.forgery import events_of, rechained, write
from support.random_fights import random_fight


@pytest.fixture(scope="module")
def events():
    return events_of(started("cobardes", "attack Jones dice 8 3 4", "next", "undo"))


def refusal(stream, tmp_path):
    ran = asalto("import", stream, tmp_path / "new.asalto")
    assert (ran.status, list(tmp_path.iterdir())) == (2, [stream])
    return ran.err


@pytest.mark.parametrize("game", GAMES)
def test_an_imported_fight_exports_the_same_bytes_and_plays_on(game, tmp_path):
    with random_fight(game, 2, path=tmp_path / "a.asalto") as original:
        state = original.state
    exported = asalto("export", tmp_path / "a.asalto").out
    (tmp_path / "a.jsonl").write_text(exported, encoding="utf-16")  # as PowerShell's `>` saves it
    assert asalto("import", tmp_path / "a.jsonl", tmp_path / "b.asalto").status == 0
    assert asalto("export", tmp_path / "b.asalto").out == exported
    with Encounter.open(tmp_path / "b.asalto") as copy:
        assert copy.state == state
        copy.undo()
        assert copy.do("roll d20").events[0].type == "seed_committed"
        assert audit(copy).ok


def test_a_question_asked_before_an_import_can_be_answered_after_it(tmp_path):
    waiting = started("cobardes", "set Jones str 60", "trip Jones +20")
    asalto("import", write(tmp_path / "a.jsonl", events_of(waiting)), tmp_path / "a.asalto")
    with Encounter.open(tmp_path / "a.asalto") as fight:
        fight.do("yes")
        assert "prone" in fight.state.combatants["Paco"].conditions
        assert audit(fight).ok


def test_a_reordered_stream_is_refused_with_its_line_number(events, tmp_path):
    stream = write(tmp_path / "a.jsonl", [*events[:4], events[5], events[4], *events[6:]])
    assert "line 5 (step 1): event 5 should come here, not 6" in refusal(stream, tmp_path)


def test_a_stream_cut_inside_a_line_is_refused(events, tmp_path):
    assert f"line {len(events) - 2} " in refusal(write(tmp_path / "a.jsonl", events[:-2]), tmp_path)
    stream = write(tmp_path / "a.jsonl", events)
    stream.write_bytes(stream.read_bytes()[:-30])
    assert f"line {len(events)}: this is not a whole JSON object" in refusal(stream, tmp_path)


@pytest.mark.parametrize(
    "content", [b"", b'{"name": "Paco"}\n', b"name,hp\n", b"[1]\n", b"\xff\x00\xfe" * 9, b"[" * 99_999]
)
def test_a_foreign_stream_is_refused(content, tmp_path):
    (tmp_path / "a.jsonl").write_bytes(content)
    assert "a.jsonl" in refusal(tmp_path / "a.jsonl", tmp_path)
    assert asalto("audit", tmp_path / "a.jsonl").status == 2


def test_what_a_newer_version_wrote_is_named_as_such(events, tmp_path):
    newer = rechained([*events[:3], {**events[3], "type": "weather_changed"}, *events[4:]])
    assert "“weather_changed”, written by a newer version" in refusal(
        write(tmp_path / "a.jsonl", newer), tmp_path
    )
    newer = rechained([{**events[0], "format": 2}, *events[1:]])
    assert "newer version of asalto (format 2" in refusal(write(tmp_path / "a.jsonl", newer), tmp_path)


def test_a_players_export_is_no_whole_fight(tmp_path):
    started(path=tmp_path / "a.asalto", players=["mexico"]).close()
    (tmp_path / "a.jsonl").write_text(
        asalto("export", tmp_path / "a.asalto", "--view", "players").out, encoding="utf-8"
    )
    (tmp_path / "a.asalto").unlink()
    assert "players' view" in refusal(tmp_path / "a.jsonl", tmp_path)


def test_an_existing_file_is_never_written_over(events, tmp_path):
    (tmp_path / "new.asalto").write_text("mine")
    assert asalto("import", write(tmp_path / "a.jsonl", events), tmp_path / "new.asalto").status == 2
    assert (tmp_path / "new.asalto").read_text() == "mine"


VALUES = st.sampled_from(
    [None, True, 0, 1, 3, -1, 2**70, 1.5, "", "Jones", "Nobody", "rolled", "revised", [], [3], {}]
)


@given(data=st.data())
@settings(derandomize=True, max_examples=100, deadline=None)
def test_a_stream_with_any_field_forged_is_imported_or_clearly_refused(events, tmp_path_factory, data):
    folder, forged = tmp_path_factory.mktemp("forged"), list(events)
    at = data.draw(st.integers(0, len(events) - 1))
    forged[at] = events[at] | {data.draw(st.sampled_from(sorted(events[at]))): data.draw(VALUES)}
    stream = write(folder / "a.jsonl", rechained(forged))
    runs = [asalto("audit", stream), asalto("import", stream, folder / "a.asalto")]
    runs += [asalto("state", folder / "a.asalto", "--json")] if runs[1].status == 0 else []
    assert not any("fault of its own" in ran.err for ran in runs), forged[at]
    assert (folder / "a.asalto").exists() == (runs[1].status == 0)
