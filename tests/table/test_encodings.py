"""Rosters, scripts and exports read the same however they were saved."""

import json
import subprocess

import pytest

from support import asalto, spawn, started

ENCODINGS = ["utf-8", "cp1252", "utf-16-le", "utf-16-be"]
MARKED = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
SAVED = [*(("", each) for each in ENCODINGS), *(("\ufeff", each) for each in MARKED)]
# Short or odd enough to mislead a guess from their looks.
NAMES = ["Ñu", "Bo", "Ça", "ÑANDÚ Óscar", "MARÍA", "D’Arcy"]
NOTES = ["n", "sí", "a b5", "daño Ñu 3", "¿?", "«Ñ»", "5€", "1º 2ª", "coding: cp1252 ñ", *NAMES]


@pytest.fixture
def fight(tmp_path):
    started(path=tmp_path / "a.asalto").close()
    return tmp_path / "a.asalto"


def notes_in(replies):
    return [json.loads(reply)["events"][-1]["text"] for reply in replies.splitlines()]


@pytest.mark.parametrize(("mark", "encoding"), SAVED)
def test_a_script_keeps_its_accents(mark, encoding, fight):
    script = mark + "".join(f"nota {note}\r\n" for note in NOTES)
    assert notes_in(asalto("play", fight, "--json", stdin=script.encode(encoding)).out) == NOTES


def test_each_line_may_have_its_own_encoding_and_a_stray_byte_spoils_only_itself(fight):
    script = "nota sí\n".encode() + "nota sí\n".encode("cp1252") + b"nota \xf1\x81\n"
    assert notes_in(asalto("play", fight, "--json", stdin=script).out) == ["sí", "sí", "ñ\ufffd"]


@pytest.mark.parametrize(("mark", "encoding"), [("", "utf-8"), ("", "cp1252"), ("\ufeff", "utf-16-le")])
def test_a_line_is_answered_before_the_next_is_sent(mark, encoding, fight):
    with spawn("play", fight, "--json", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for line in (f"{mark}n", "sí", "nota Ñu"):
            process.stdin.write(f"{line}\n".encode(encoding))
            process.stdin.flush()
            reply = process.stdout.readline()
    assert notes_in(reply) == ["Ñu"]


@pytest.mark.parametrize(("mark", "encoding"), SAVED)
def test_a_roster_of_one_keeps_its_accents(mark, encoding, tmp_path):
    for name in NAMES:
        for end in ("", "\n"):  # an even and an odd number of bytes
            (tmp_path / "a.csv").write_bytes(f"{mark}name\thp\n{name}\t8{end}".encode(encoding))
            assert name in asalto("roster", tmp_path / "a.csv", "--rules", "cobardes").out


@pytest.mark.parametrize(
    "content",
    [b"\xef\xbb\xbfname,hp\n\xd1u,3", "name,hp\nBo,3".encode("utf-16")[:-1], b"name\n\x81", b"name\n\0"],
)
def test_a_damaged_file_is_said_not_to_be_text(content, tmp_path):
    (tmp_path / "a.csv").write_bytes(content)
    ran = asalto("roster", tmp_path / "a.csv", "--rules", "cobardes")
    assert (ran.status, "is not a text file" in ran.err) == (2, True)


@pytest.mark.parametrize(("mark", "encoding"), [each for each in SAVED if each[1] != "cp1252"])
def test_an_export_can_be_saved_in_any_unicode_encoding(mark, encoding, fight, tmp_path):
    asalto("play", fight, stdin="nota Ñu 🎲")
    exported = asalto("export", fight).out
    (tmp_path / "a.jsonl").write_bytes((mark + exported.replace("\n", "\r\n")).encode(encoding))
    assert asalto("import", tmp_path / "a.jsonl", tmp_path / "b.asalto").status == 0
    assert asalto("export", tmp_path / "b.asalto").out == exported
