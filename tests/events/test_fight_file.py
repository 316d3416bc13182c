"""The file's own guards, its snapshot cache, and backups."""

import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from asalto.engine import Encounter
from asalto.events import LogError
from asalto.events.store.files import new_log, open_log
from asalto.replays import rebuild
from asalto.replays.forecast.odds import odds_of
from support import asalto, cast, protocol, spawn


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_every_connection_that_writes_syncs_a_rollback_journal(path):
    sql(path, "PRAGMA journal_mode = WAL")  # as a database browser might leave it
    with closing(open_log(path)) as opened, new_log(path.with_name("new.asalto")) as new:
        for log in (opened, new):
            settings = [
                log.connection.run(f"PRAGMA {s}") for s in ("journal_mode", "synchronous", "fullfsync")
            ]
            assert settings == [[("delete",)], [(3,)], [(1,)]]  # 3 is EXTRA


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE steps SET events = '[]' WHERE step = 2",
        "DELETE FROM steps WHERE step = (SELECT max(step) FROM steps)",
        "DELETE FROM steps",
        "INSERT OR REPLACE INTO steps SELECT * FROM steps WHERE step = 2",
        "REPLACE INTO steps VALUES (108, 'declaration', 1, 108, 1, 'a', '[]', '')",
        "INSERT INTO steps VALUES (200, 'declaration', 1, 200, 1, NULL, '[]', '')",
        "INSERT INTO steps VALUES (2, '', 1, 2, 1, NULL, '', '') ON CONFLICT DO UPDATE SET events = '[]'",
    ],
)
def test_the_file_itself_refuses_to_change_a_step(path, statement):
    with Encounter.open(path) as fight:
        assert fight.do("next", id="a").step == 107
    before = path.read_bytes()
    with pytest.raises(sqlite3.IntegrityError, match="only grows"):
        sql(path, statement)
    assert path.read_bytes() == before


def test_a_reader_that_has_stalled_does_not_stop_the_game(path):
    with closing(open_log(path)) as reader, Encounter.open(path) as fight:
        stalled = reader.steps()
        next(stalled)
        assert fight.do("next").step == 107


def wreck_the_cache_page(path):
    ((page,),) = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'snapshots'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM snapshots",
        "DROP TABLE snapshots",
        "ALTER TABLE snapshots RENAME COLUMN state TO other",
        "UPDATE snapshots SET state = randomblob(500)",
        "UPDATE snapshots SET state = 7",
        "UPDATE snapshots SET state = substr(state, 1, 100)",
        "UPDATE snapshots SET state = (SELECT state FROM snapshots ORDER BY step LIMIT 1)",
        None,
    ],
)
def test_a_harmed_cache_is_ignored_and_rebuilt(path, harm):
    state, snapshots = rebuild(path), sql(path, "SELECT * FROM snapshots")
    assert len(snapshots) == 3
    sql(path, harm) if harm else wreck_the_cache_page(path)
    with Encounter.open(path) as fight:
        assert fight.state == state
        fight.do("next")
        assert fight.state == rebuild(path)
    assert [step for (step,) in sql(path, "SELECT step FROM snapshots")] == [step for step, _ in snapshots]
    with closing(open_log(path)) as log:
        assert all(len(log.snapshot(step)) == len(packed) for step, packed in snapshots)


def test_a_cache_that_breaks_during_play_costs_one_retry(path):
    with Encounter.open(path) as fight:
        with Encounter.open(path) as other:
            other.do("next")
        wreck_the_cache_page(path)
        with pytest.raises(LogError, match="send the line again"):
            fight.do("undo 2")
        fight.do("undo 2")
        assert fight.state == rebuild(path)


def test_a_backup_is_the_same_fight_with_the_same_dice_to_come(path):
    copy = path.with_name("copia ñ #1? 5%20.asalto")
    assert asalto("backup", path, copy) == (0, f"Copied 106 steps to {copy}.\n", "")
    assert asalto("export", copy) == asalto("export", path)
    assert asalto("play", copy, stdin="roll 20d20") == asalto("play", path, stdin="roll 20d20")
    assert set(path.parent.iterdir()) == {path, copy}


def test_a_closed_pipe_stops_no_script_and_hides_no_failed_audit(path):
    def unread(*arguments, lines=b""):
        with spawn(*arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            process.stdout.close()
            process.stdin.write(lines)
        return process.returncode

    assert (
        unread("play", path, lines=b"next\n" * 20)
        == unread("play", path, "--json", lines=b"next\n" * 20)
        == 0
    )
    assert sql(path, "SELECT count(*) FROM steps") == [(146,)]
    assert unread("audit", path, "--seal", "0" * 20) == 1


def test_a_page_replaces_only_a_page_or_an_empty_file(path):
    (scenario := path.with_name("scenario.toml")).write_text("rules = 'cobardes'")
    assert "is not a web page" in asalto("replay", path, "--html", scenario).err
    assert scenario.read_text() == "rules = 'cobardes'"
    (page := path.with_name("page.html")).touch()
    assert [asalto("replay", path, "--html", page).status for _ in range(2)] == [0, 0]


def test_a_forecast_keeps_no_line_waiting(path, monkeypatch):
    def with_a_line_meanwhile(*arguments):
        assert threads.submit(send, "note meanwhile").result(timeout=30)["step"] == 107
        return odds_of(*arguments)

    monkeypatch.setattr("asalto.table.service.queries.odds.odds_of", with_a_line_meanwhile)
    with Encounter.open(path) as fight, ThreadPoolExecutor() as threads:
        send = protocol(fight)
        assert send("odds roll d6")["status"] == "done"


def test_backups_during_play_hold_whole_lines(path):
    stop = threading.Event()

    def play():
        with Encounter.open(path) as fight:
            while not stop.wait(0.001):
                fight.do("next")

    player = threading.Thread(target=play)
    player.start()
    copies = [path.with_name(f"{number}.asalto") for number in range(8)]
    statuses = [asalto("backup", path, copy).status for copy in copies]
    stop.set()
    player.join()
    assert statuses == [0] * 8
    whole = asalto("export", path).out
    for copy in copies:
        events = asalto("export", copy).out
        assert whole.startswith(events)
        assert '"last":true' in events.splitlines()[-1]


def test_nothing_is_made_over_a_file_beside_a_leftover_journal_or_in_no_folder(path):
    before, orphan = path.read_bytes(), path.with_name("gone.asalto")
    Path(f"{orphan}-journal").write_bytes(b"x")
    causes = {path: "already exists", orphan: "left over", path.parent / "no" / "f": "folder does not exist"}
    for out, cause in {**causes, Path(): "already exists"}.items():
        status, _, err = asalto("backup", path, out)
        assert (status, cause in err) == (2, True)
        with pytest.raises(LogError, match=cause):
            Encounter.create(cast("cobardes"), out)
    assert path.read_bytes() == before
    assert len(list(path.parent.iterdir())) == 2
