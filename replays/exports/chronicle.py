"""The fight as a Markdown chronicle: a section a round, a paragraph a line, and the state as it ends."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from ...events import Declared
from ...events.chain import Step
from ...events.text import Catalogue, say
from ...projections.fold import FightState
from ...projections.history import History
from ..narration.narrator import narrate
from ..narration.phrases import Told, Wording
from ..narration.standing import in_order, statuses_of
from .selection import Selection, one_row

TEXT = Catalogue(__file__, "messages.toml")

# Brackets stay as they are, for the dice: without a `(` or `:` after them they make no link.
_MARKUP = re.compile(r"[\\`*_<>&|~$#]|(?<=\])[(:]|^[-+=\[](?![0-9])")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")

_STANDING_ALONE = {"title": "**{}**", "round": "## {}", "line": "**{}** · {step}", "note": "> {}"}
_ITEMS = {"harm": "- **{}**", "question": "- *{}*", "reminder": "- *{}*"}


def chronicle(selection: Selection) -> Iterator[bytes]:
    writer = _Writer(Wording.of(selection.log), selection.language)
    if selection.is_partial:
        yield _paragraphs([f"> **{writer.text(TEXT('chronicle.partial', step=selection.until))}**"])
    for step in selection.steps():
        yield _paragraphs(writer.step(step, selection.after))
    history = History(selection.log)
    if (state := history.state_at(history.cursor_after(selection.until).head)).combatants.side_of:
        yield _paragraphs(writer.standing(state))


def _paragraphs(blocks: Iterable[str]) -> bytes:
    return "".join(f"{block}\n\n" for block in blocks).encode()


class _Writer:
    def __init__(self, words: Wording, language: str) -> None:
        self._words, self._language = words, language

    def text(self, fact: object) -> str:
        """In words, with nothing that Markdown would take for its own."""
        words = one_row(say(fact, self._language)).strip()
        return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", words))

    def step(self, step: Step, after: int) -> Iterator[str]:
        events = step.events()
        rows = list(narrate((event for event in events if event.seq > after), self._words))
        verb = events[0].action.verb if isinstance(events[0], Declared) else None
        if verb in ("next", "note"):  # what follows from these says it all
            rows = [row for row in rows if row.style != "line"]
        for stands_alone, run in groupby(rows, lambda row: row.style in _STANDING_ALONE):
            if stands_alone:
                yield from (self._alone(row, step) for row in run)
            elif verb == "next":
                sentences = (self.text(row.phrase) + "." * (row.style == "roll") for row in run)
                yield f"*{' '.join(sentences)}*"
            else:
                yield "\n".join(self._item(row) for row in run)

    def _alone(self, row: Told, step: Step) -> str:
        text = self.text(row.phrase)
        if row.style == "title" and step.kind == "opening":
            return f"# {text}"
        return _STANDING_ALONE[row.style].format(text, step=self.text(TEXT("chronicle.step", step=row.step)))

    def _item(self, row: Told) -> str:
        return _ITEMS.get(row.style, "- {}").format(self.text(row.phrase))

    def standing(self, state: FightState) -> Iterator[str]:
        yield f"## {self.text(TEXT('chronicle.standing'))}"
        heads = [self.text(TEXT(f"chronicle.{name}")) for name in ("name", "side", "health", "conditions")]
        rows = [[self.text(cell) for cell in self._combatant(state, name)] for name in in_order(state)]
        yield "\n".join(f"| {' | '.join(row)} |" for row in [heads, ["---"] * len(heads), *rows])

    def _combatant(self, state: FightState, name: str) -> list[object]:
        hp, sheet, taken = (
            state.health.hp[name],
            state.combatants.sheets.get(name),
            state.health.damage_taken[name],
        )
        tally = TEXT("chronicle.damage-taken", amount=taken) if taken else ""
        health = f"{hp}/{sheet.max_hp}" if hp is not None and sheet else tally
        side = self._words.side(state.combatants.side_of[name])
        return [self._words.who(name), side, health, statuses_of(state, name, self._words)]
