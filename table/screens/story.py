"""Narration for a screen: wrapped under its gutter, and with repetition folded away."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ...events.text import Message, say
from ...replays.narration.layout import gutter_of
from ...replays.narration.phrases import Together, Told
from ..texts import TEXT
from .spans import Line, Screen, Span, hanging

_NUMBERED = re.compile(r"(.+) ([0-9]{1,9})")

# The messages that may be said once for several combatants, each with the fact that names one.
_FOLDED = {
    **dict.fromkeys(("effect-applied", "effect-ended"), "bearer"),
    **dict.fromkeys(("joined", "in", "out", "of"), "name"),
}


def row_lines(row: Told, language: str, width: int) -> list[Line]:
    if isinstance(row.phrase, Screen):
        return row.phrase.lines(language, width)
    lead = Span(gutter_of(row), row.style if row.step is None else "faint")
    lines: list[Line] = []
    for text in row.phrase.say(language).split("\n"):
        indent = len(lead.text) + (0 if row.style == "block" else 2)
        lines += hanging(lead, text, row.style, width, indent)
        lead = Span(" " * len(lead.text))
    return lines


def folded(rows: Iterable[Told], language: str) -> Iterator[Told]:
    """With one row where several say nearly the same."""
    return _several_conditions(_several_combatants(rows, language))


def _several_conditions(rows: Iterable[Told]) -> Iterator[Told]:
    """Gained by one combatant at once, as in falling: dying, prone, helpless."""
    for bearer, alike in groupby(rows, _gainer):
        run = list(alike)
        if bearer is None or len(run) < 2:
            yield from run
        else:
            every = [row.phrase.facts for row in run if isinstance(row.phrase, Message)]
            statuses = [Together([facts["status"], facts["duration"]]) for facts in every]
            yield run[0]._replace(phrase=TEXT("folded.conditions", bearer=bearer, statuses=statuses))


def _gainer(row: Told) -> str | None:
    return _subject(row) if isinstance(row.phrase, Message) and row.phrase.key == "effect-applied" else None


def _several_combatants(rows: Iterable[Told], language: str) -> Iterator[Told]:
    for gist, alike in groupby(rows, lambda row: _gist(row, language)):
        run = list(alike)
        names = list(dict.fromkeys(name for row in run if (name := _subject(row))))
        if gist is None or len(names) < 2:
            yield from run
        else:
            key, facts = gist
            yield run[0]._replace(phrase=TEXT(f"folded.{key}", names=in_runs(names), **facts))


def _subject(row: Told) -> str | None:
    if isinstance(message := row.phrase, Message) and _FOLDED.get(message.key) in message.facts:
        return str(message.facts[_FOLDED[message.key]])
    return None


def _gist(row: Told, language: str) -> tuple[str, dict[str, str]] | None:
    """What a row says, apart from whom it says it of."""
    if not (isinstance(message := row.phrase, Message) and (name := _subject(row))):
        return None
    facts = {key: say(fact, language) for key, fact in message.facts.items() if key != _FOLDED[message.key]}
    if name in facts.get("duration", ""):  # until its own turn, which the table shows
        facts["duration"] = ""
    return message.key, facts


def in_runs(names: Sequence[str]) -> list[str]:
    """With "Bandido 1–6" for three or more that are numbered without a gap."""
    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault(found[1] if (found := _NUMBERED.fullmatch(name)) else name, []).append(name)
    runs = []
    for group, members in groups.items():
        numbers = sorted(int(name.rpartition(" ")[2]) for name in members if name != group)
        is_run = len(members) == len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1
        runs += [f"{group} {numbers[0]}–{numbers[-1]}"] if is_run else members
    return runs
