"""CSV for spreadsheets: a row for each event in force."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from ... import events as e
from ..narration.narrator import tell
from ..narration.phrases import Wording
from .selection import Selection, one_row

HEADER = ("seq", "step", "round", "type", "actor", "target", "amount", "total", "text")

# Where commas mark decimals, a spreadsheet splits at semicolons, so a cell may begin after one too.
_BEFORE_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@－＝＋＠])')


def spreadsheet(selection: Selection) -> Iterator[bytes]:
    words, round_number = Wording.of(selection.log), None
    yield codecs.BOM_UTF8 + _csv([HEADER])  # without the mark, Excel garbles accents
    for step in evolve(selection, after=0).steps():  # earlier steps say which round it is
        rows = []
        for event in step.events():
            if isinstance(event, e.RoundStarted):
                round_number = event.round
            if event.seq > selection.after:
                told = tell(event, words)
                text = told.phrase.say(selection.language) if told else ""
                figures = getattr(event, "amount", None), getattr(event, "total", None)
                rows.append(
                    (event.seq, event.step, round_number, event.type, *_parties(event), *figures, text)
                )
        yield _csv(rows)


def _parties(event: e.Event) -> tuple[str | None, str | None]:
    """Who does it, and to whom."""
    match event:
        case e.Declared(action=action):
            return action.actor, ", ".join(action.targets)
        case e.Asked():
            return event.to, event.about
        case e.Rolled():
            return event.roller, event.target
        case e.Damaged():
            return event.source, event.target
        case e.Joined(entrant=entrant):
            return None, entrant.name
        case e.EffectApplied(effect=effect):
            return effect.source, effect.bearer
        case e.EffectChanged() | e.EffectEnded():
            return None, event.bearer
    return getattr(event, "actor", None), getattr(event, "target", None)


def _csv(rows: Iterable[Sequence[str | int | None]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode()


def _inert(text: str) -> str:
    return _BEFORE_FORMULA.sub("'", one_row(text))
