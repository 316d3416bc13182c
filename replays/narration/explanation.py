"""Why a step came out as it did: each roll taken apart, and each modifier traced to the step behind it."""

from collections.abc import Iterator
from contextlib import suppress

from ...engine import Refused
from ...engine.decide import locate
from ...engine.dice import parse, rolls_in, unmodified
from ...engine.language import with_dice_in_force
from ...events import Asked, Declared, Edge, Event, Modifier, Rolled
from ...events.store.log import line_of
from ...projections.history import History
from ..sources import Fight, log_of
from .changes import tell_line
from .layout import rows_text
from .narrator import narrate
from .phrases import Together, Told, Wording, signed


def explain(fight: Fight, step: int, *, language: str = "en") -> str:
    """A step of a fight or fight file in words, from the log alone. Raises LogError if there is none."""
    with log_of(fight) as log:
        return rows_text(explanation(History(log), step, Wording.of(log)), language)


def explanation(history: History, number: int, words: Wording) -> list[Told]:
    step = history.log.step(number)
    if step.kind not in ("declaration", "answer"):
        rows, _ = tell_line(history, line_of(history.log, step), words)
        return rows
    named = history.declaration_of(step)
    notes = []
    try:
        declared = locate(history, history.cursor(), number)
    except Refused:
        declared = named
        notes.append(words.text("why.taken-back"))
    if declared.step != named.step:
        notes.append(words.text("why.replaced", old=named.step, step=declared.step))
    if declared.round is not None:
        key = "why.said" if declared.text else "why.when"
        text = with_dice_in_force(declared, rolls_in(history.log.step(declared.step).events()), words.rules)
        notes.append(words.text(key, round=words.round(declared.round), text=text))
    heading, *rows = _rows(history, _with_answers(history, declared.step), words)
    return [heading, *(Told("note", note) for note in notes), *rows]


def _with_answers(history: History, declaration: int) -> list[Event]:
    """For a declaration in force, the answers in force. For one taken back, the first that it got."""
    events = history.log.step(declaration).events()
    retracted = history.retracted(history.log.length())
    passed_over = set() if declaration in retracted else retracted
    for step in history.log.steps(after=declaration):
        if not isinstance(events[-1], Asked):
            break
        if step.parent == events[-1].step and step.number not in passed_over:
            events += step.events()
    return events


def _rows(history: History, events: list[Event], words: Wording) -> Iterator[Told]:
    for event in events:
        if isinstance(event, Rolled):
            yield from _roll(history, event, words)
        else:
            yield from narrate([event], words)


def _roll(history: History, roll: Rolled, words: Wording) -> Iterator[Told]:
    def part(figure: object, factor: Modifier | Edge) -> Told:
        return Told(
            "part", Together([figure, " ", words.source(factor), _since(history, factor.step, words)])
        )

    roller, purpose = words.who(roll.roller), words.purpose(roll.purpose, roll.weapon)
    yield Told("roll", words.text("why.roll", roller=roller, purpose=purpose, total=words.total(roll)))
    origin = "mixed" if roll.typed and roll.key else roll.origin
    faces = " ".join(map(str, roll.faces))
    dice = words.text(f"why.{origin}", dice=roll.dice, faces=faces, typed=roll.typed, called=unmodified(roll))
    yield Told("part", dice)
    if (counted := _counted(roll)) is not None:
        yield Told("part", words.text("why.counted", faces=" ".join(map(str, counted)) or "—"))
    yield from (part(Together([words.text.term(edge.kind, "word"), ":"]), edge) for edge in roll.edges)
    yield from (part(signed(modifier.value), modifier) for modifier in roll.modifiers)
    if roll.against is not None:
        whose = "why.against-someone" if roll.target and roll.against_parts else "why.against"
        yield Told("roll", words.text(whose, against=roll.against, target=words.who(roll.target)))
        parts = roll.against_parts
        if any(each.step or each.detail for each in parts):  # a sheet's plain defence needs no taking apart
            yield part(parts[0].value, parts[0])
            yield from (part(signed(each.value), each) for each in parts[1:])


def _counted(roll: Rolled) -> list[int] | None:
    """What its notation left of its faces, if not all of them. Advantage has a row of its own."""
    if roll.origin != "called" and not roll.edges:
        with suppress(Refused):
            notation = parse(roll.dice)
            if len(notation.sizes_for(roll.faces)) == len(roll.faces):
                counted = notation.counted(roll.faces)
                return counted if sorted(counted) != sorted(roll.faces) else None
    return None


def _since(history: History, number: int | None, words: Wording) -> object:
    if not number:
        return ""
    cause = history.log.step(number).events()[0]
    if not isinstance(cause, Declared):
        return words.text("why.from-the-start")
    return words.text("why.since", step=number, line=words.line(cause))
