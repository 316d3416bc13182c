"""A file that is no sound fight is named for what it is and left alone. What it holds can be salvaged."""

import json
import random
import sqlite3
from contextlib import closing

import pytest

from asalto.engine import Encounter
from asalto.events.chain import link
from support import asalto

COMMANDS = (["state"], ["play"], ["export"], ["backup", "copy.asalto"])


def changed(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def script(statements):
    def run(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(statements)

    return run


def made_a_folder(path):
    path.unlink()
    path.mkdir()


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.iterdir()}


CUTS = {
    "cut by 100 bytes": changed(lambda data: data[:-100]),
    "cut by a page": changed(lambda data: data[:-4096]),
    "cut to a third": changed(lambda data: data[: len(data) // 3]),
}
HARMS = {
    **{name: (cut, "is cut short") for name, cut in CUTS.items()},
    "last step altered": (changed(lambda data: data.replace(b"the end", b"the bnd")), "Step 106 of the log"),
    "pages overwritten": (changed(lambda data: data[:4096] + b"\xff" * (len(data) - 4096)), "is damaged"),
    "steps dropped": (script("DROP TABLE steps"), "is damaged"),
    "no steps": (script("DROP TRIGGER no_delete; DELETE FROM steps"), "Step 1 of the log"),
    "newer": (script("PRAGMA user_version = 2"), "newer version of asalto (format 2"),
    "another database": (script("PRAGMA application_id = 0"), "is not an asalto fight"),
    "text": (changed(lambda _: b'rules = "cobardes"\n' * 50), "is not an asalto fight"),
    "one byte": (changed(lambda _: b"x"), "is not an asalto fight"),
    "empty": (changed(lambda _: b""), "is empty"),
    "a folder": (made_a_folder, "is a folder"),
    "missing": (lambda path: path.unlink(), "There is no fight"),
}


@pytest.mark.parametrize(("harm", "cause"), HARMS.values(), ids=HARMS)
def test_every_command_names_the_cause_and_leaves_the_file_alone(path, harm, cause, monkeypatch):
    monkeypatch.chdir(path.parent)
    harm(path)
    before = contents(path.parent)
    for command, *rest in COMMANDS:
        status, out, err = asalto(command, path, *rest, stdin="next\n")
        assert (status, out) == (2, "")
        assert cause in err
        assert asalto(command, path, *rest, "--lang", "es").err != err
    assert contents(path.parent) == before


def test_an_altered_step_is_never_passed_on_and_fails_the_audit(path):
    whole = asalto("export", path).out
    path.write_bytes(path.read_bytes().replace(b"at the well", b"at the wall"))
    status, out, err = asalto("export", path)
    assert (status, whole.startswith(out), "wall" in out) == (2, True, False)
    assert "Step 3 of the log is damaged" in err
    assert asalto("audit", path).status == 1


@pytest.mark.parametrize(
    "change", ["parent = 101", "kind = 'answer'", "line = 104", "seq = seq + 1", "request = 'a'"]
)
def test_a_column_that_is_at_odds_with_its_events_is_damage(path, change):
    script(f"DROP TRIGGER no_update; UPDATE steps SET {change} WHERE step = 105")(path)
    for command in ("state", "play", "export"):
        status, _, err = asalto(command, path, stdin="next")
        assert (status, "Step 105 of the log is damaged" in err) == (2, True)
    assert asalto("audit", path).status == 1


@pytest.mark.parametrize("bit", range(7))
def test_a_flipped_bit_in_the_newest_rows_number_is_damage(path, bit):
    data = bytearray(path.read_bytes())
    with closing(sqlite3.connect(path)) as connection:
        query = "SELECT pageno FROM dbstat WHERE name = 'steps' AND pagetype = 'leaf' ORDER BY path DESC"
        page = (connection.execute(query).fetchall()[0][0] - 1) * 4096
    cells = int.from_bytes(data[page + 3 : page + 5])
    number_at = page + int.from_bytes(data[page + 6 + 2 * cells :][:2]) + 2  # after two bytes of length
    assert data[number_at] == 106
    data[number_at] ^= 1 << bit
    path.write_bytes(data)
    assert "damaged" in asalto("state", path).err
    assert asalto("audit", path).status == 1


@pytest.mark.parametrize("call", ["state", "play", "export", "export --format csv", "export --salvage"])
def test_an_event_of_a_newer_version_is_named_as_such(path, call):
    body = b'[{"last":true,"seq":9999,"step":107,"time":"2030-01-01T00:00:00.000Z","type":"teleported"}]'
    with closing(sqlite3.connect(path)) as connection, connection:
        (previous,) = connection.execute("SELECT hash FROM steps WHERE step = 106").fetchone()
        row = (body.decode(), link(previous, body))
        connection.execute("INSERT INTO steps VALUES (107, 'declaration', 106, 107, 9999, NULL, ?, ?)", row)
    status, _, err = asalto(*call.split(), path)
    assert status == 2
    assert "Step 107 holds an event of type “teleported”, written by a newer version" in err


@pytest.mark.parametrize("cut", CUTS.values(), ids=CUTS)
def test_what_is_salvaged_is_marked_and_makes_a_fight_again(path, cut):
    with Encounter.open(path) as fight:
        for _ in range(60):
            fight.do(f"note {'x' * 1000}")
    whole = asalto("export", path).out
    cut(path)
    before = path.read_bytes()

    status, out, err = asalto("export", path, "--salvage")
    last = json.loads(out.splitlines()[-1])
    assert (status, whole.startswith(out), last["last"]) == (0, True, True)
    assert 30 < last["step"] < 166
    assert err.startswith("PARTIAL EXPORT") and f"up to step {last['step']}." in err
    assert asalto("export", path, "--salvage", "--format", "markdown").out.startswith("> **Partial")
    assert path.read_bytes() == before

    stream, again = path.with_name("saved.jsonl"), path.with_name("again.asalto")
    stream.write_bytes(out.encode())
    assert asalto("import", stream, again).status == 0
    assert asalto("play", again, stdin="next").status == asalto("audit", again).status == 0


def test_half_a_correction_is_not_salvaged(path):
    before = asalto("export", path).out
    with Encounter.open(path) as fight:
        fight.do("insert 3 damage Paco 5")
    script("DROP TRIGGER no_update; UPDATE steps SET events = '' WHERE step = 150")(path)
    assert asalto("export", path, "--salvage").out == before


def test_salvaging_a_sound_file_says_that_nothing_is_lost(path):
    whole = asalto("export", path).out
    assert asalto("export", path, "--salvage") == (0, whole, f"Every step of {path} could be read.\n")


def test_random_damage_gives_a_right_answer_or_a_named_cause(path):
    sound, events, state = path.read_bytes(), asalto("export", path).out, asalto("state", path).out
    luck = random.Random(1)
    for _ in range(25):
        damaged, at, size = bytearray(sound), luck.randrange(100, len(sound)), luck.choice([1, 30, 5000])
        damaged[at : at + size] = luck.randbytes(size)
        path.write_bytes(damaged)
        shown, exported = asalto("state", path), asalto("export", path)
        saved = asalto("export", path, "--salvage")
        assert shown.out == state or "damaged" in shown.err
        assert exported.out == events or "damaged" in exported.err
        assert saved.out == events or "PARTIAL" in saved.err or "first step" in saved.err
        assert events.startswith(exported.out) and events.startswith(saved.out)
