"""`asalto export`: its options, and what people's own text can and cannot do in each format."""

import csv
import errno
import io
import json
import os
import subprocess
from unittest.mock import Mock

import pytest
from markdown_it import MarkdownIt

from asalto.engine import Encounter
from asalto.table import cli
from support import asalto, protocol, spawn, started

FORMATS = ("jsonl", "cloudevents", "csv", "markdown")
SHOT = "attack Jones dice 18 3 4"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "f.asalto"


def export(path, form="jsonl", *options):
    status, out, err = asalto("export", path, "--format", form, *options)
    assert (status, err) == (0, "")
    return out


def rows_of(path, *options):
    return list(csv.DictReader(io.StringIO(export(path, "csv", *options).removeprefix("\ufeff"))))


def with_texts(path, texts):
    """A fight in which each text is a name, a side and a note, and the last is the title."""
    sheets = [{"name": text, "side": text, "hp": 9} for text in texts]
    with Encounter.create({"rules": "cobardes", "title": texts[-1], "combatants": sheets}, path) as fight:
        for line in ["start", *["next"] * len(texts), *(f"note {text}" for text in texts)]:
            fight.do(line)


def test_an_export_is_the_events_of_the_replies(path):
    with started(path=path) as fight:
        seen = fight.events()[-1].seq
        replies = list(map(protocol(fight), [SHOT, "next", "undo", "amend 3 attack Smith"]))
    exported = export(path, "jsonl", "--after", seen).splitlines()
    assert list(map(json.loads, exported)) == [event for reply in replies for event in reply["events"]]


def test_after_starts_at_any_event_also_inside_a_step(path):
    started("cobardes", SHOT, "next", "undo", path=path).close()
    lines, rows = export(path).splitlines(), rows_of(path)
    for seq in [*range(len(lines) - 16, len(lines) + 2), 10**30]:
        assert export(path, "jsonl", "--after", seq).splitlines() == lines[seq:]
        assert rows_of(path, "--after", seq) == [row for row in rows if int(row["seq"]) > seq]


@pytest.mark.parametrize(
    "options", ["--format csv", "--format markdown", "--in-force", "--salvage", "--after -1", "--format xml"]
)
def test_what_cannot_be_followed_is_a_wrong_call(path, options):
    started(path=path).close()
    status, out, err = asalto("export", path, "--follow", *options.split())
    assert (status, out) == (2, "")
    assert options.split()[0] in err


@pytest.mark.parametrize(("form", "view"), [("jsonl", "full"), ("cloudevents", "players")])
def test_follow_sends_each_line_once_and_ends_quietly_with_its_reader(path, form, view):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with (
        started(path=path) as fight,
        spawn(
            "export", path, "--follow", "--after", 3, "--format", form, "--view", view, **pipes
        ) as follower,
    ):
        try:
            received = b""
            for line in (SHOT, "note secret: a trap", "next", "undo", "amend 3 attack Smith"):
                fight.do(line)
                expected = export(path, form, "--after", 3, "--view", view).encode()
                received += follower.stdout.read(len(expected) - len(received))
                assert received == expected
            follower.stdout.close()
            if os.name == "nt":  # there, only a write finds a pipe closed
                fight.do("next")
            assert (follower.wait(timeout=60), follower.stderr.read()) == (0, b"")
        finally:
            follower.kill()


def test_a_closed_pipe_ends_an_export_quietly(path):
    started("cobardes", *[f"note {'x' * 3000}"] * 40, path=path).close()
    with spawn("export", path, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as exporter:
        exporter.stdout.readline()
        exporter.stdout.close()
        assert (exporter.wait(timeout=60), exporter.stderr.read()) == (0, b"")


@pytest.mark.parametrize(("platform", "status"), [("win32", 0), ("linux", 2)])
def test_on_windows_a_closed_pipe_is_an_invalid_argument(path, monkeypatch, platform, status):
    started(path=path).close()
    stdout = Mock(**{"buffer.writelines.side_effect": OSError(errno.EINVAL, "Invalid argument")})
    with monkeypatch.context() as patch:
        patch.setattr("os.dup2", Mock())
        patch.setattr("sys.stdout", stdout)
        patch.setattr("sys.platform", platform)
        assert cli.run(["export", str(path)]) == status


@pytest.mark.parametrize("form", FORMATS)
def test_output_is_what_standard_output_would_get(path, form):
    started("cobardes", "note ñ", path=path).close()
    output = path.with_name("out")
    output.touch(0o600)
    mode = output.stat().st_mode
    assert export(path, form, "--output", output) == ""
    assert (output.read_bytes(), output.stat().st_mode) == (export(path, form).encode(), mode)


def test_a_dash_is_standard_output(path):
    started(path=path).close()
    assert export(path, "jsonl", "--output", "-") == export(path, "jsonl")


def test_output_is_written_whole_or_not_at_all(path):
    started("cobardes", "note here", "next", path=path).close()
    path.write_bytes(path.read_bytes().replace(b"here", b"HERE"))
    output = path.with_name("out")
    output.write_text("before")
    assert asalto("export", path, "--output", output).status == 2
    assert (output.read_text(), sorted(path.parent.iterdir())) == ("before", [path, output])
    assert f"{output / 'x'}: " in asalto("export", path, "--output", output / "x").err
    assert "--output" in asalto("export", path, "--output", output, "--follow").err


@pytest.mark.parametrize("name", ["f.asalto", "f.asalto-wal", "new.asalto", "other.jsonl"])
def test_output_never_replaces_a_fight(path, name):
    started(path=path).close()
    started(path=path.with_name("other.jsonl")).close()
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    assert "is a fight" in asalto("export", path, "--output", path.with_name(name)).err
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


def test_fights_with_one_seed_share_no_source(tmp_path):
    def source(path):
        started(path=path).close()
        return json.loads(export(path, "cloudevents", "--view", "players").splitlines()[0])["source"]

    assert source(tmp_path / "one") != source(tmp_path / "other")


@pytest.mark.parametrize("form", FORMATS)
def test_names_in_any_script_are_unchanged(path, form):
    with_texts(path, ["ゴブリン", "Araña"])
    assert "ゴブリン" in export(path, form) and "Araña" in export(path, form)


@pytest.mark.parametrize("form", FORMATS)
def test_no_format_of_the_players_view_holds_a_secret(path, form):
    lines = ["add Lurker hp 7337 secret", "damage Lurker 1111", "undo", "note secret: a trap", SHOT]
    started("cobardes", *lines, path=path).close()
    full, seen = export(path, form), export(path, form, "--view", "players")
    assert "Jones" in seen
    assert [(secret in full, secret in seen) for secret in ("Lurker", "a trap")] == [(True, False)] * 2


def test_csv_says_who_did_what_to_whom_and_when(path):
    started("cobardes", SHOT, *["next"] * 4, "damage Paco 9", "undo", "roll 1d4-9 dice 1", path=path).close()
    assert export(path, "csv").startswith("\ufeffseq,step,round,type,actor,target,amount,total,text\r\n")
    rows = rows_of(path, "--lang", "es")
    assert [list(row.values())[1:] for row in rows if row["type"] == "damaged"] == [
        ["3", "1", "damaged", "Paco", "Jones", "7", "", "Jones sufre 7 de daño: 13 PG."]
    ]
    assert (rows[0]["round"], rows[-1]["round"], rows[-1]["total"]) == ("", "2", "-8")


def test_no_cell_can_start_a_formula(path):
    with_texts(path, ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "＝1+2", "a;=1+1;b", "x, =1+1"])
    assert "'=1+1" in [row["target"] for row in rows_of(path)]
    for delimiter in ",;":
        cells = [
            cell for row in csv.reader(io.StringIO(export(path, "csv")), delimiter=delimiter) for cell in row
        ]
        assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))] == []


def test_the_chronicle_tells_what_is_in_force(path):
    lines = ["attack Smith", "undo", SHOT, "note The piano stops", "next"]
    started("cobardes", *lines, path=path, title="Río Seco").close()
    chronicle = export(path, "markdown")
    assert chronicle.startswith("# Río Seco")
    parts = ["## Round 1", "**Paco: attack Jones** · step 5", "- **Jones takes 7", "> Note: The piano stops"]
    places = [chronicle.index(part) for part in [*parts, "| Jones | army | 13/20 |"]]
    assert places == sorted(places)
    assert "attack Smith" not in chronicle


def test_no_text_becomes_markup_in_the_chronicle(path):
    texts = ["<b>x</b>", "[a](b)", "![a](b)", "[a]: b", "`c`", "~~s~~", "a|b", "&amp;", "1. one", "- dash"]
    texts += ["+ plus", "> quote", "#tag", "---", "back\\", "*a* _b_"]
    with_texts(path, texts)
    tokens = MarkdownIt("js-default", {"html": True}).parse(export(path, "markdown"))
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} <= {"text", "strong_open", "strong_close", "em_open", "em_close"}
    assert not {"html_block", "ordered_list_open", "hr", "code_block"} & {token.type for token in tokens}
    shown = [child.content for child in inline]
    for text in texts:
        assert text in shown and f"Note: {text}" in shown
        assert any(row.startswith(f"{text} joins {text}") for row in shown)
