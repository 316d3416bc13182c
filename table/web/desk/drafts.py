"""A line that is being built by pointing: what it still needs, and what can fill each need."""

from functools import partial

from msgspec import Struct

from ....engine.language import Need, more_names_after
from ....engine.rules import CELL, powers
from ...texts import TEXT
from .obstacles import COUNTS, joined, nearest_first, obstacle
from .outcomes import makes_a_difference
from .previews import Preview, preview_of
from .rehearsal import Rehearsal

_KINDS = {"NAME": "name", "CELL": "cell", "COUNT": "number", "N": "number"}
_LENGTHS = (1, 2, 3, 4, 6)  # in cells
_MOST_TRIED = 60  # of a longer list, the options are offered untried


class Option(Struct, omit_defaults=True):
    label: str
    words: str  # to add to the line
    reason: str | None = None


class Blank(Struct):
    kind: str  # `name`, `cell`, `number`, `text`, or `choice` if only its options will do
    label: str
    lead: str  # to write before what is pointed at or typed
    options: list[Option]


class LineDraft(Struct):
    preview: Preview
    blanks: list[Blank]
    reason: str | None  # why no ending will do
    ready: bool  # it can be played, and there is nobody and nowhere left to point at


def draft_of(rehearsal: Rehearsal, line: str, closing: str) -> LineDraft:
    preview, actor = preview_of(rehearsal, line, closing), rehearsal.speaker_of(line)
    needs, blanks = rehearsal.needs(line), []
    if not (preview.area or preview.way or any(need.slot == "NAME" for need in needs)):
        needs += more_names_after(line, rehearsal.scope)
    is_playable = preview.whole and not preview.reason
    is_unaimed = not preview.whole and any(
        each.slot in ("NAME", "CELL") and each.lead != "," for each in needs
    )
    for need in needs:
        blank = _tried_blank(rehearsal, actor, need, line, closing)
        if _is_a_powers_extra(need, blank) and (is_playable or is_unaimed):
            matters = partial(makes_a_difference, rehearsal, line, closing=closing)
            blank.options = [each for each in blank.options if is_playable and matters(each.words)]
            if not blank.options:
                continue
        if blank.options or not need.options:
            blanks.append(blank)
    is_open = any(blank.kind in ("name", "cell") for blank in blanks)
    reason = None if is_playable else obstacle(rehearsal, actor, line, closing)
    return LineDraft(preview, blanks, reason, is_playable and not is_open)


def _is_a_powers_extra(need: Need, blank: Blank) -> bool:
    """Every power is offered the same words and levels, whether or not it has a use for them."""
    return need.verb == powers.CAST and (
        need.slot is None or (need.slot == "COUNT" and len(blank.options) < 2)
    )


def _tried_blank(rehearsal: Rehearsal, actor: str | None, need: Need, line: str, closing: str) -> Blank:
    """With the reason against each option."""
    blank = _blank(rehearsal, actor, need)
    for option in blank.options if len(blank.options) <= _MOST_TRIED else ():
        option.reason = obstacle(rehearsal, actor, joined(line, option.words), closing)
    if need.lead == "," or need.slot in (None, "COUNT"):  # of these, what cannot be is only noise
        blank.options = [option for option in blank.options if not option.reason]
    if need.slot == "COUNT" and blank.options and blank.options[-1].label != str(COUNTS[-1]):
        blank.kind = "choice"  # there is no higher one to type
    return blank


def _blank(rehearsal: Rehearsal, actor: str | None, need: Need) -> Blank:
    text, name_of = rehearsal.rules.text, rehearsal.state.combatants.name_of
    if need.slot == "NAME":
        options = [
            (name_of(name), rehearsal.typed(name)) for name in nearest_first(rehearsal, actor, need.options)
        ]
    elif need.slot == "LENGTH":
        lengths = [cells * CELL for cells in _LENGTHS]
        options = [
            (rehearsal.say(rehearsal.words.length(n)), rehearsal.say(rehearsal.rules.unit.of(n)))
            for n in lengths
        ]
    else:
        words = map(str, COUNTS) if need.slot == "COUNT" else need.options
        options = [(each, each) for each in words]
    slot = rehearsal.say(text(key)).lower() if (key := f"slot.{need.slot}") in text else ""
    return Blank(
        _KINDS.get(need.slot or "", "choice" if need.options else "text"),
        need.lead.strip(",") or slot or ("" if need.slot else rehearsal.say(TEXT("desk.words"))),
        need.lead,
        [Option(label, joined(need.lead, words)) for label, words in options],
    )
