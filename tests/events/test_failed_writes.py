"""When a line cannot be written, the cause is named, the file is as it was, and so is the live state."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager

import pytest

from asalto.engine import Encounter
from asalto.engine.encounter import referee_of
from asalto.events import LogError
from asalto.replays import rebuild
from support import ASALTO, protocol

CORRECTION = "insert 3 damage Paco 5"  # writes a hundred steps

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")


@contextmanager
def full_disk(fight, path):
    connection = referee_of(fight).log.connection
    connection.run("PRAGMA max_page_count = 1")  # SQLite takes that as the present size
    yield
    connection.run("PRAGMA max_page_count = 1000000")


def held(*statements):
    @contextmanager
    def holding(fight, path):
        with closing(sqlite3.connect(path, isolation_level=None)) as other:
            for statement in statements:
                other.execute(statement).fetchall()
            yield

    return holding


@pytest.mark.parametrize(
    ("trouble", "code"),
    [
        pytest.param(full_disk, "disk-full", id="full disk"),
        pytest.param(held("BEGIN IMMEDIATE"), "locked", id="another writer"),
        pytest.param(held("BEGIN EXCLUSIVE"), "locked", id="another commit"),
        pytest.param(held("BEGIN", "SELECT 1 FROM steps"), "locked", id="a reader blocks the commit"),
    ],
)
def test_a_failed_line_changes_nothing_and_can_be_sent_again(path, trouble, code, monkeypatch):
    monkeypatch.setattr("asalto.events.store.connection.PATIENCE_SECONDS", 0.02)
    before = path.read_bytes()
    with Encounter.open(path) as fight:
        state = fight.state
        with trouble(fight, path), pytest.raises(LogError) as raised:
            fight.do(CORRECTION, id="once")
        assert raised.value.code == code
        assert str(path) in raised.value.say("es")
        assert (fight.state, path.read_bytes()) == (state, before)
        assert not fight.do(CORRECTION, id="once").duplicate
        assert fight.state == rebuild(path) != state


def test_a_writer_waits_for_a_lock_that_is_let_go(path):
    with closing(sqlite3.connect(path, check_same_thread=False)) as other, Encounter.open(path) as fight:
        other.execute("BEGIN EXCLUSIVE")
        release = threading.Timer(0.05, other.rollback)
        release.start()
        assert fight.do("next").step == 107
        release.join()


@posix_only
@pytest.mark.parametrize("replace", [shutil.copyfile, shutil.move])
@pytest.mark.parametrize("copys_lines", [[], ["damage Jones 1"], ["damage Jones 1", "next"]])
def test_a_file_that_is_replaced_during_play_is_neither_read_nor_written(path, replace, copys_lines):
    with Encounter.open(shutil.copy(path, path.with_name("copy"))) as copy:
        for line in copys_lines:
            copy.do(line)
    with Encounter.open(path) as fight:
        fight.do("damage Jones 2")
        replace(path.with_name("copy"), path)
        before = path.read_bytes()
        for use in (lambda: fight.state, fight.events, lambda: fight.do("damage Paco 5")):
            with pytest.raises(LogError, match="moved, replaced or deleted"):
                use()
    assert path.read_bytes() == before


def test_a_query_takes_no_lock(path, monkeypatch):
    monkeypatch.setattr("asalto.events.store.connection.PATIENCE_SECONDS", 0.02)
    with Encounter.open(path) as fight, held("BEGIN IMMEDIATE")(fight, path):
        for query in ("state", "log", "help", "sheet Paco", "odds roll d6", "whatif insert 3 note x", ""):
            assert protocol(fight)(query)["status"] == "done", query
        assert protocol(fight)("xyzzy")["code"] != "locked"


def run(prefix, *arguments, lines=()):
    command = [*prefix, *ASALTO, *map(str, arguments), "--lang", "en"]
    return subprocess.run(command, input="\n".join(lines), capture_output=True, encoding="utf-8", check=False)


def assert_refused_without_trace(prefix, path, cause):
    before, state = path.read_bytes(), rebuild(path).to_dict()
    played = run(prefix, "play", path, "--json", lines=[CORRECTION, "state"])
    refused, then = map(json.loads, played.stdout.splitlines())
    assert (refused["status"], then["status"]) == ("refused", "done")
    assert cause in refused["reason"]
    assert refused["state"] == then["state"] == state
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def size_limit(size):
    return ["sh", "-c", f'ulimit -f {size // 512}; exec "$@"', "sh"]


@posix_only
def test_a_write_that_the_system_cuts_off_is_rolled_back(path):
    assert_refused_without_trace(size_limit(path.stat().st_size + 8192), path, "disk is full")


@posix_only
def test_a_backup_that_does_not_fit_leaves_no_file(path):
    done = run(size_limit(20_000), "backup", path, path.with_name("copy.asalto"))
    assert done.returncode == 2
    assert "copy.asalto could not be written" in done.stderr
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("what", ["file", "folder"])
def test_a_read_only_fight_can_be_read_but_not_played(path, what, as_a_user):
    (path if what == "file" else path.parent).chmod(0o555)
    try:
        assert_refused_without_trace(as_a_user, path, "read-only")
    finally:
        path.parent.chmod(0o755)


def test_a_file_that_may_not_be_read_says_so(path, as_a_user):
    path.chmod(0)
    done = run(as_a_user, "state", path)
    assert (done.returncode, done.stderr) == (2, f"You have no permission to read {path}.\n")


@posix_only
def test_a_program_with_no_descriptors_left_is_told_so(path):
    program = """
import os, resource, sys
from contextlib import suppress
from asalto.engine import Encounter
from asalto.events import LogError
fight = Encounter.open(sys.argv[1])
resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))
with suppress(OSError):
    while True:
        os.dup(1)
for call in (lambda: Encounter.open(sys.argv[1]), lambda: fight.do("next")):
    try:
        call()
    except LogError as error:
        print(error.code)
"""
    done = subprocess.run([sys.executable, "-c", program, path], capture_output=True, check=False)
    assert (done.stdout.split(), done.stderr) == ([b"many-open-files"] * 2, b"")


def test_a_closed_fight_says_so(path):
    with Encounter.open(path) as fight:
        pass
    with pytest.raises(LogError, match="closed"):
        fight.do("next")
