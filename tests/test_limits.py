"""Input far past the stated limits, given to a process that may not use more than 1 GB."""

import json
import subprocess
import zipfile

import openpyxl
import pytest

from support import spawn, started

resource = pytest.importorskip("resource", reason="memory is capped the POSIX way")


def run_capped(*arguments, stdin=b""):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with spawn(*arguments, "--lang", "en", preexec_fn=cap, **pipes) as process:
        out, err = process.communicate(stdin, timeout=120)
    return process.returncode, out.decode(), err.decode()


def test_lines(tmp_path):
    started(path=tmp_path / "a.asalto").close()
    refusals = {
        "note " + "x" * 30_000_000: "line-too-long",
        "roll 999999d999999": "too-many-dice",
        "roll " + "(" * 1900 + "d6" + ")" * 1900: "dice-too-nested",
        "add Rat x999999": "too-many-combatants",
        "give Paco knife x999999": "too-many-weapons",
        "damage Jones " + "9" * 3000: "number-too-large",
        "add " + "N" * 3000: "name-too-long",
        "undo 999999": "too-few-to-undo",
    }
    status, out, _ = run_capped("play", tmp_path / "a.asalto", "--json", stdin="\n".join(refusals).encode())
    assert (status, [json.loads(reply)["code"] for reply in out.splitlines()]) == (0, list(refusals.values()))


@pytest.mark.parametrize(
    ("scenario", "says"),
    [
        ({"map": {"size": [999_999, 999_999]}}, "from 1 to 200 cells"),
        ({"combatants": [{"name": "Rat", "count": 999_999}]}, "at most 1000 combatants"),
    ],
)
def test_scenarios(scenario, says, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps({"rules": "cobardes", **scenario}))
    status, _, err = run_capped("play", tmp_path / "a.asalto", "--scenario", tmp_path / "a.json")
    assert (status, says in err, (tmp_path / "a.asalto").exists()) == (2, True, False), err


@pytest.mark.parametrize("command", ["roster", "audit", "import"])
def test_a_file_larger_than_the_memory(command, tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.write(b"name")
        file.truncate(2 * 10**9)  # sparse, so it takes no room
    status, _, err = run_capped(
        command, tmp_path / "huge.txt", *[tmp_path / "a.asalto"] * (command == "import")
    )
    assert (status, "16 MB" in err) == (2, True), err


def far_corners(path, corner):
    book = openpyxl.Workbook()
    book.active["A1"], book.active[corner] = "name", 1
    book.save(path)


def zip_bomb(path):
    far_corners(path, "B2")
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as book, book.open("xl/big.xml", "w") as part:
        part.writelines([b" " * 10**6] * 100)


def entity_bomb(path):
    entities = "".join(f'<!ENTITY e{level} "{f"&e{level - 1};" * 10}">' for level in range(1, 12))
    path.write_text(f'<!DOCTYPE c [<!ENTITY e0 "ha">{entities}]><compendium>&e11;</compendium>')


def namespace_bomb(path):
    tags = "".join(f"<a:b{number}/>" for number in range(20_000))
    path.write_text(f'<compendium xmlns:a="{"u" * 100_000}">{tags}</compendium>')


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda path: far_corners(path, "CA1000000"), "64 MB"),
        (lambda path: far_corners(path, "XFD1048576"), "64 MB"),
        (zip_bomb, "64 MB"),
        (entity_bomb, "never expanded"),
        (lambda path: path.write_text('<!DOCTYPE c SYSTEM "c.dtd"><c>&e;</c>'), "never expanded"),
        (namespace_bomb, "no Fight Club compendium with monsters"),
        (lambda path: path.write_text("[" + '{"a": 1},' * 1_500_000 + "{}]"), "10000 sheets"),
        (lambda path: path.write_text("<compendium>" + "<a>" * 5_000_000), "1000000 tags"),
    ],
)
def test_a_roster_that_unpacks_past_the_limits(make, says, tmp_path):
    make(tmp_path / "roster")
    status, _, err = run_capped("roster", tmp_path / "roster")
    assert (status, says in err) == (2, True), err
