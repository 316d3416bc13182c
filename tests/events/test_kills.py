"""A few of the kills that `benchmarks/kills.py` makes by the hundred, and one at the worst moment."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from support import ASALTO, TESTS, asalto

KILLS = runpy.run_path(str(TESTS.parent / "benchmarks" / "kills.py"))

# A small page cache makes SQLite write into the file itself before the commit.
DIES_IN_MID_WRITE = """
import os, sys
from pathlib import Path
from asalto.events import Noted, SeedRevealed
from asalto.events.chain import chain_line
from asalto.events.store.files import open_log
log = open_log(Path(sys.argv[1]))
log.connection.run("PRAGMA cache_size = 1")
with log.writing():
    log.append(chain_line(log.step(log.length()), [[SeedRevealed("", ""), Noted("x" * 4000)]] * 50))
    os._exit(9)
"""


def run_here(*arguments, lines=None):
    ran = asalto(*arguments, stdin="".join(f"{line}\n" for line in lines or []))
    assert ran.status == 0, ran
    return ran.out.encode()


@pytest.mark.parametrize("kill", ["play", "play", "correction", "importing"])
def test_a_kill_loses_no_confirmed_line_and_leaves_no_half(kill, tmp_path, monkeypatch, request):
    # Only the victim needs a process of its own.
    monkeypatch.setitem(KILLS["Trials"].play.__globals__, "run", run_here)
    trials = KILLS["Trials"](tmp_path, rounds=8, seed=request.node.name)
    getattr(trials, kill)()
    assert asalto("audit", trials.fight).status == 0


def test_a_half_written_file_is_rolled_back_by_whoever_reads_it_next(path):
    before, events = path.read_bytes(), asalto("export", path).out

    assert subprocess.run([sys.executable, "-c", DIES_IN_MID_WRITE, path], check=False).returncode == 9
    assert path.read_bytes() != before
    assert Path(f"{path}-journal").exists()

    assert asalto("export", path).out == events
    assert path.read_bytes() == before


def test_a_half_written_file_that_is_read_only_is_not_read(path, as_a_user):
    subprocess.run([sys.executable, "-c", DIES_IN_MID_WRITE, path], check=False)
    path.chmod(0o444)
    done = subprocess.run(
        [*as_a_user, *ASALTO, "export", path, "--lang", "en"], capture_output=True, check=False
    )
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"interrupted in mid-write" in done.stderr
