"""Stat blocks in Markdown: a heading, then figures with labels in bold, such as `**Hit Points** 11`."""

import re
from collections.abc import Iterator

from ....events.text import id_of
from ...errors import TEXT
from ...rules.fields import ABILITIES
from ..attacks import attacks_in
from ..columns import fields_named
from ..raw import Doubt, RawRoster
from .file import RosterFile
from .objects import Creature, size_in, tabulate

_HEADING = re.compile(r"^[> ]{0,8}(#{1,6}) (.*)$", re.MULTILINE)
_LABELLED = re.compile(r"\*\*([^\W_][^*\n.]{0,40})\*\*[ :]*([^*\n]*)")  # a trait's name ends in a full stop
_MARKUP = re.compile(r"<[^<>]*>|[*_`]|^[>\- ]+", re.MULTILINE)
_SCORE = re.compile(r"\b(\w{3})[\s|]+([0-9]{1,2})\b(?:[\s|]+([-+−][0-9]+)[\s|]+([-+−][0-9]+))?")
_SCORES_BELOW = re.compile(r"\b(?:STR|FUE)\b(?:\W{1,9}[a-z]{3}\b){5}(.{0,400})", re.IGNORECASE | re.DOTALL)
_FIGURES = re.compile(r"[0-9—][\W\d]*")  # up to the next word
_UNSIGNED = re.compile(r"(?<![-+−–(0-9])(?:[0-9]+|—(?![0-9]))")


def read(file: RosterFile) -> RawRoster | None:
    if file.is_json or file.path.suffix.lower() in (".csv", ".tsv"):
        return None
    roster = tabulate((_creature(*block) for block in _blocks(file.text)), file.path)
    return roster if roster.rows else None


def _blocks(text: str) -> Iterator[tuple[str, str, str]]:
    """Each one's name, the part with its figures, and the lesser sections that follow, such as Actions."""
    pieces = _HEADING.split(text)[1:]
    blocks: list[list[str]] = []
    level = None  # of the block that is open
    for marks, title, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if "**" in body and {"hp", "defence"} <= {*fields_named(list(_labelled(body)))}:
            blocks.append([title, body])
            level = len(marks)
        elif level and len(marks) > level:
            blocks[-1] += [title, body]
        else:
            level = None
    return ((_plain(title), figures, "\n".join(rest)) for title, figures, *rest in blocks)


def _creature(name: str, figures: str, rest: str) -> Creature:
    head, text = _plain(figures), _plain(f"{figures}\n{rest}")
    size = next(filter(None, map(size_in, head.splitlines())), "")
    scores, (attacks, doubts) = _abilities(head), attacks_in(text)
    if scores is None:
        doubts.append(Doubt(" ".join(ABILITIES).upper(), "missing", "abilities"))
    fields = {"name": name, "size": size, **(scores or {}), **_labelled(figures), "text": text}
    return Creature(fields, attacks, doubts)


def _labelled(text: str) -> dict[str, str]:
    """Apart from the abilities, which are a table."""
    found = ((label.strip(" :"), _plain(value)) for label, value in _LABELLED.findall(text))
    return {label: value for label, value in found if not id_of(TEXT, "word", label, ABILITIES)}


def _abilities(text: str) -> dict[str, str] | None:
    """From `STR 14 +2 +4`, which ends in the save, or from a row of scores under a row of names."""
    if below := _SCORES_BELOW.search(text):
        row = _FIGURES.search(below[1])
        scores = dict(zip(ABILITIES, _UNSIGNED.findall(row[0]) if row else (), strict=False))
        return scores if len(scores) == len(ABILITIES) else None  # else there is no telling whose each is
    found: dict[str, str] = {}
    for name, score, modifier, save in _SCORE.findall(text):
        if (ability := id_of(TEXT, "word", name, ABILITIES)) and ability not in found:
            found |= {ability: score} | ({f"{ability} save": save} if save != modifier else {})
    return found


def _plain(text: str) -> str:
    lines = (" ".join(line.split()) for line in _MARKUP.sub("", text.replace("><", "> <")).splitlines())
    return "\n".join(filter(None, lines))
