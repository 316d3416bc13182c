"""A simulation's report as plain text."""

from collections.abc import Sequence

from rich.cells import cell_len

from ...engine.language import side_name
from ...events.text import Message, say
from ...replays.forecast.report import Report, Share
from ..figures import percent
from ..texts import TEXT

_BAR = 30
_MOST_BARS = 20


def report_text(report: Report, language: str) -> str:
    title = report.title or report.rules
    parts = [
        TEXT("simulate.headline", title=title, runs=report.runs, seed=report.seed).say(language),
        _columns(_wins(report), language, names=1),
        _columns(_histogram(report), language, names=0),
        _columns(_fates(report), language, names=2),
        "\n".join(note.say(language) for note in _notes(report)),
    ]
    return "\n\n".join(parts)


def _headings(*names: str) -> list[object]:
    return [TEXT(f"simulate.{name}") for name in names]


def _wins(report: Report) -> list[list[object]]:
    def row(label: object, share: Share) -> list[object]:
        low, high = (round(100 * end, 1) for end in share.interval)
        return [
            label,
            percent(share.chance),
            TEXT("simulate.between", low=low, high=high),
            share.first_run or "",
        ]

    undecided = [[*row(TEXT("simulate.undecided"), report.undecided), ""]] if report.undecided.runs else []
    sides = [
        [*row(side_name(side), share), percent(report.any_death[side])] for side, share in report.wins.items()
    ]
    return [_headings("side", "wins", "interval", "first-run", "any-death"), *sides, *undecided]


def _histogram(report: Report) -> list[list[object]]:
    shortest, longest = min(report.rounds), max(report.rounds)
    width = (longest - shortest) // _MOST_BARS + 1
    spans = [range(first, min(first + width, longest + 1)) for first in range(shortest, longest + 1, width)]
    counts = [sum(report.rounds.get(rounds, 0) for rounds in span) for span in spans]
    rows: list[list[object]] = [[*_headings("rounds", "runs"), ""]]
    for span, count in zip(spans, counts, strict=True):
        bar = "█" * -(-_BAR * count // max(counts))
        rows.append([f"{span[0]}–{span[-1]}" if len(span) > 1 else span[0], count, bar.ljust(_BAR)])
    return rows


def _fates(report: Report) -> list[list[object]]:
    rows = [_headings("combatant", "side", "down", "dead")]
    for name, fate in report.combatants.items():
        chances = ("—" if chance is None else percent(chance) for chance in (fate.down, fate.dead))
        rows.append([name, side_name(fate.side), *chances])
    return rows


def _notes(report: Report) -> list[Message]:
    notes = [TEXT("simulate.mean", rounds=round(report.mean_rounds, 1))]
    if report.undecided.runs:
        notes.append(TEXT("simulate.why-undecided", rounds=report.max_rounds))
    if unknown := [name for name, fate in report.combatants.items() if fate.down is None]:
        notes.append(TEXT("simulate.no-hp", names=unknown))
    return notes


def _columns(rows: Sequence[Sequence[object]], language: str, names: int) -> str:
    """The first `names` columns are set to the left, and the figures after them to the right."""
    cells = [[say(cell, language) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def pad(column: int, cell: str) -> str:
        gap = " " * (widths[column] - cell_len(cell))
        return cell + gap if column < names else gap + cell

    return "\n".join("  ".join(pad(*each) for each in enumerate(row)).rstrip() for row in cells)
