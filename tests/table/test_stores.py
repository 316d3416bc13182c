"""Every command that takes a fight takes it from a store, and a fight moves between stores and files."""

import json
import shlex
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from asalto.events.store.images import digest_of
from asalto.events.store.keys import master_key, set_seat
from asalto.events.store.places import locate
from support import TESTS, asalto, spawn, started
from support.serving import Served

SCENARIO = TESTS / "cases" / "casts" / "cobardes.toml"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


def done(*arguments, stdin=""):
    status, out, err = asalto(*arguments, stdin=stdin)
    assert status == 0, err
    return out


def test_a_fight_goes_by_its_name_in_every_command(address, monkeypatch):
    done("play", "cantina", "--scenario", SCENARIO, "--store", address, stdin="start\ndamage Paco 3\nnext")
    monkeypatch.setenv("ASALTO_STORE", address)
    done("backup", "cantina", "cantina.asalto")
    for command, *rest in (["state"], ["replay"], ["explain", 3], ["audit"], ["export", "--view", "players"]):
        assert done(command, "cantina", *rest) == done(command, "cantina.asalto", *rest, "--store", "")
    done("export", "cantina", "--output", "cantina.jsonl")
    done("audit", "cantina.jsonl")
    done("import", "cantina.jsonl", "again")
    roster = "".join(done("roster", "cantina").split())
    assert "Paco" in roster and "".join(str(locate("cantina", address)).split()) in roster
    assert "Paco" in done("play", "sequel", "--from", "cantina", stdin="add Paco")
    done("demo", "encuentros", "--save", "demo")
    done("simulate", SCENARIO, "--runs", 1, "--save", 1, "run")
    listed = json.loads(done("list", "--json"))
    assert [fight["name"] for fight in listed] == ["again", "cantina", "demo", "run", "sequel"]
    assert list(listed[1].values())[:3] == ["cantina", "cobardes", 4]
    assert done("list").splitlines()[2].split()[:3] == ["cantina", "cobardes", "4"]
    assert "no name for a fight" in asalto("state", "../cantina").err


def test_a_fight_moves_either_way_with_its_seed_and_images_but_no_keys(address):
    started("cobardes", *["next"] * 40, path="first.asalto").close()
    with closing(locate("first.asalto").open()) as log:
        with log.writing():
            log.keep_image(digest_of(b"picture"), b"picture")
        keys = [master_key(log), set_seat(log, "Ana", ["Paco"]).key]
    done("import", "first.asalto", "moved", "--store", address)
    with closing(locate("moved", address).open()) as log:
        assert log.keys() is None
        keys.append(master_key(log))
    done("backup", "moved", "back.asalto", "--store", address)
    done("backup", "first.asalto", "copy.asalto")
    for copy in ("back.asalto", "copy.asalto"):
        assert not any(key.encode() in Path(copy).read_bytes() for key in keys)
        with closing(locate(copy).open()) as log:
            assert log.image(digest_of(b"picture")) == b"picture"
            assert log.snapshot(33) or log.snapshot(32)
    assert done("export", "back.asalto") == done("export", "first.asalto")
    assert done("play", "back.asalto", stdin="roll 20d20") == done("play", "first.asalto", stdin="roll 20d20")


def test_a_damaged_fight_file_is_not_imported(address):
    started("cobardes", "note at the well", "next", path=(path := Path("f.asalto"))).close()
    path.write_bytes(path.read_bytes().replace(b"at the well", b"at the wall"))
    assert "is damaged at step 3" in asalto("import", path, "moved", "--store", address).err
    assert done("list", "--json", "--store", address) == "[]\n"


def test_a_served_fight_is_pushed_the_lines_of_another_program(address):
    done("play", "cantina", "--scenario", SCENARIO, "--store", address)
    with closing(Served(locate("cantina", address))) as table, table.feed(key=True) as feed:
        with spawn("play", "cantina", "--store", address, stdin=subprocess.PIPE) as other:
            other.communicate(b"note hello")
        newest = len(done("export", "cantina", "--store", address).splitlines())
        assert feed.until(newest)[-1]["text"] == "hello"


def test_the_list_is_of_ones_own_folder_unless_told_and_shows_what_cannot_be_read(tmp_path):
    assert "There is no fight in" in done("list")
    started(path="sound.asalto").close()
    Path("broken.asalto").write_text("not a fight")
    Path("notes.txt").touch()
    rows = [row.split()[:2] for row in done("list", ".").splitlines()[1:]]
    assert rows == [["broken", "(unreadable)"], ["sound", "cobardes"]]
    assert asalto("list", "nowhere") == (2, "", "There is no folder nowhere.\n")


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's folder by XDG_DATA_HOME")
def test_the_list_of_ones_own_folder_says_how_to_name_its_fights(tmp_path):
    (folder := tmp_path / "data" / "asalto").mkdir(parents=True)
    done("play", folder / "inn.asalto", "--rules", "generic")
    store = shlex.split(done("list").rpartition(": ")[2])
    assert "passed" in done("audit", "inn", *store)
