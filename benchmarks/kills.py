"""Kills asalto at random moments and checks that nothing is lost: `python benchmarks/kills.py`.

Only the command line is used, as a user would. Any loss stops the run with an AssertionError.
"""

import argparse
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

ASALTO = [sys.executable, "-c", "from asalto.table.cli import main; main()"]
OPENING = ["add Ana side a hp 900000", "add Blas side b hp 900000", "damage Ana 1", "start"]
ROUND = ["Ana: attack Blas", "Blas: attack Ana", "next", "damage Blas 1d6", "next", "undo", "redo"]
CORRECTION = "amend 4 damage Ana 2"


def run(*arguments: object, lines: list[str] | None = None) -> bytes:
    given = "".join(f"{line}\n" for line in lines or []).encode()
    done = subprocess.run([*ASALTO, *map(str, arguments)], input=given, capture_output=True, check=False)
    assert done.returncode == 0, (arguments, done.stdout[-500:], done.stderr)
    return done.stdout


def objects(output: bytes) -> list[dict]:
    """The lines that were written whole."""
    return [json.loads(line) for line in output.split(b"\n")[:-1]]


class Trials:
    """Each trial kills one process in `folder`, checks what is left, and says where the kill fell."""

    def __init__(self, base: Path, rounds: int, seed: int) -> None:
        self.random = random.Random(seed)
        self.original, self.stream = base / "original.asalto", base / "original.jsonl"
        self.folder = base / "trial"
        self.fight, self.replies = self.folder / "fight.asalto", self.folder / "replies"
        run("play", self.original, "--rules", "cobardes", "--json", lines=OPENING + ROUND * rounds)
        self.stream.write_bytes(run("export", self.original))
        self.events = objects(self.stream.read_bytes())

    def play(self) -> str:
        with self._doomed("play", self.fight, "--json", lines=ROUND * 1000) as wait_for:
            wait_for(lambda: self.replies.stat().st_size > 0, then_up_to=0.1)
        return self._check_play()

    def correction(self) -> str:
        with self._doomed("play", self.fight, "--json", lines=[CORRECTION]) as wait_for:
            wait_for(self._journal_exists, then_up_to=0.06)
        return self._check_play()

    def importing(self) -> str:
        with self._doomed("import", self.stream, self.fight) as wait_for:
            wait_for(lambda: any(self.folder.glob("*.part")), then_up_to=0.2)
        outcome = "whole file" if self.fight.exists() else "no file"
        if not self.fight.exists():
            run("import", self.stream, self.fight)
        assert run("export", self.fight) == self.stream.read_bytes()
        run("audit", self.fight)
        return outcome

    @contextmanager
    def _doomed(self, *arguments: object, lines: list[str] | None = None) -> Iterator[Callable[..., None]]:
        """Runs a command, on a copy of the fight if it plays `lines`, and kills it as the block ends."""
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        if lines:
            shutil.copy(self.original, self.fight)
        script = self.folder / "script"
        script.write_text("\n".join(lines or []), encoding="utf-8")

        def wait_for(sign: Callable[[], bool], then_up_to: float) -> None:
            while process.poll() is None and not sign():
                time.sleep(0.0002)
            time.sleep(self.random.uniform(0, then_up_to))

        with script.open("rb") as given, self.replies.open("wb") as replies:
            process = subprocess.Popen([*ASALTO, *map(str, arguments)], stdin=given, stdout=replies)
            try:
                yield wait_for
            finally:
                process.kill()
                process.wait()

    def _journal_exists(self) -> bool:
        return Path(f"{self.fight}-journal").exists()

    def _check_play(self) -> str:
        in_mid_write = self._journal_exists()
        replies = objects(self.replies.read_bytes())
        confirmed = self.events + [event for reply in replies for event in reply["events"]]
        found = objects(run("export", self.fight))
        assert found[: len(confirmed)] == confirmed, "a confirmed line is missing"
        # One more line may be in, if the kill fell between its commit and its reply. It must be whole.
        ends = [event.get("last", False) for event in found[len(confirmed) :]]
        assert not ends or ends == [False] * (len(ends) - 1) + [True], "half a line is in the log"
        run("play", self.fight, lines=["next"])
        run("audit", self.fight)
        return "in mid-write" if in_mid_write else "before the reply" if ends else "between writes"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--play", type=int, default=200, help="kills during play")
    parser.add_argument("--correction", type=int, default=40, help="kills during a correction")
    parser.add_argument("--import", type=int, default=40, dest="importing", help="kills during an import")
    parser.add_argument("--rounds", type=int, default=30, help="the length of the fight")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as base:
        trials = Trials(Path(base), options.rounds, options.seed)
        for trial in (trials.play, trials.correction, trials.importing):
            outcomes = Counter(trial() for _ in range(getattr(options, trial.__name__)))
            print(f"{trial.__name__}: {outcomes.total()} kills, nothing lost; {dict(outcomes)}", flush=True)


if __name__ == "__main__":
    main()
