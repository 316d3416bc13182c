"""The manual's examples run, each page's in order in an empty folder.

A block with `title="FILE"` is written to that file. A `python` block is run. In a `console` block,
each `$` row must succeed, and the rows after it, but for `…`, must be in its output.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import TESTS

PAGES = sorted([TESTS.parent / "README.md", *(TESTS.parent / "docs").glob("*.md")])
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def blocks_of(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [(kind, title, body) for kind, title, body in blocks if title or kind in ("python", "console")]


def run_console(body):
    if not shutil.which("bash"):
        pytest.skip("the manual's shell examples need bash")
    for example in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
        command, *expected = example.replace("\\\n", "").splitlines()
        done = subprocess.run(["bash", "-c", command], capture_output=True, encoding="utf-8", timeout=120)
        assert done.returncode == 0, (command, done.stderr)
        for piece in (piece.strip() for row in expected for piece in row.split("…")):
            assert piece in done.stdout + done.stderr, command


@pytest.mark.parametrize("page", [page for page in PAGES if blocks_of(page)], ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("LANGUAGE", "")
    monkeypatch.setenv("LC_ALL", "C")
    names = {"__name__": "example"}
    for kind, title, body in blocks_of(page):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(body, encoding="utf-8")
        elif kind == "python":
            exec(compile(body, page.name, "exec"), names)
        else:
            run_console(body)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
