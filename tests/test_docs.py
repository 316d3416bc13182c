"""The manual's examples run, each page's in order in an empty folder, and its links lead somewhere.

A block with `title="FILE"` is written to that file. A `python` block is run. In a `console` block, the rows
after a `$` row are all that it prints, with `…` for whatever is left out. It must succeed, unless `$ echo $?`
shows another status.
"""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from support import TESTS

PAGES = sorted([TESTS.parent / "README.md", *(TESTS.parent / "docs").glob("*.md")])
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
EXAMPLE = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)(?:\$ echo \$\?\n(\d+)\n)?", re.MULTILINE)


def blocks_of(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [(kind, title, body) for kind, title, body in blocks if title or kind in ("python", "console")]


def shows(shown, printed):
    rows = (
        r"(?:.*\n)*?" if row.strip() == "…" else ".*".join(map(re.escape, row.split("…"))) + r" *\n"
        for row in shown.splitlines()
    )
    return re.fullmatch("".join(rows), printed)


def run_console(body):
    if not shutil.which("bash"):
        pytest.skip("the manual's shell examples need bash")
    for command, shown, status in EXAMPLE.findall(body):
        done = subprocess.run(
            ["bash", "-c", f"exec 2>&1; {command}"], capture_output=True, encoding="utf-8", timeout=120
        )
        assert done.returncode == int(status or 0), f"$ {command}\n{done.stdout}"
        assert shows(shown, done.stdout), f"$ {command}\n{done.stdout}"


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


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


def labels_in(language):
    """The pages' texts, as patterns in which a placeholder stands for anything. A count may be left out."""
    for path in (TESTS.parent / "table" / "messages").glob("*.toml"):
        sections = tomllib.loads(path.read_text(encoding="utf-8"))
        for texts in (*sections.get("page", {}).values(), *sections.get("lobby", {}).values()):
            first, *rest = re.split(r"\{\w+\}", texts[language].removesuffix(" ({count})"))
            if first:
                yield ".+".join(map(re.escape, [first, *rest]))


@pytest.mark.parametrize(
    ("name", "language"),
    [("first-fight", "en"), ("primer-combate", "es"), ("playing", "en"), ("browser", "en")],
)
def test_what_is_in_bold_is_a_label_of_the_pages(name, language):
    page = (TESTS.parent / "docs" / f"{name}.md").read_text(encoding="utf-8")
    quoted = {" ".join(bold.split()) for bold in re.findall(r"\*\*([^*]+)\*\*", page)}
    labels = re.compile("|".join(labels_in(language)))
    assert quoted
    assert {each for each in quoted if not labels.fullmatch(each)} == set()
