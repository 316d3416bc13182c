"""One step of the log as a page shows it: its narration, and what to draw of it on the map."""

from collections.abc import Iterable

from msgspec import Struct

from ...engine.rules import DOWN
from ...events import AreaCovered, Damaged, EffectApplied, Healed, Moved, Resolved, Revised
from ...events.chain import Step
from ...events.store.log import Log
from ...events.vocabulary.base import Cell
from ...projections.history import opener
from ...replays.narration.changes import tell_revision
from ...replays.narration.narrator import narrate
from ...replays.narration.phrases import Told, Wording, signed
from ..service.replies import seal_rows
from ..texts import TEXT


class Entry(Struct, omit_defaults=True):
    step: int
    rows: list[tuple[str, str]]
    trails: list[tuple[str, tuple[Cell, ...]]] = []  # who moved, and through which cells
    blows: list[tuple[str, str, bool]] = []  # by whom, at whom, and whether it told
    changes: dict[str, str] = {}  # of health, by name
    felled: list[str] = []
    area: list[Cell] = []
    revises: bool = False
    revisions: list[int] = []  # the undos and corrections since the step that it follows
    players_step: int | None = None  # where it is another
    seal: str | None = None


def rows_of(told: Iterable[Told], language: str) -> list[tuple[str, str]]:
    """Each row's style and text."""
    return [(row.style, row.phrase.say(language)) for row in told]


def revisions_between(log: Log, first: int, last: int) -> list[int]:
    """The undos and corrections after one step and before another."""
    return (
        [number for number in log.numbers_of("revision") if first < number < last] if last > first + 1 else []
    )


def revision_entry(log: Log, number: int, words: Wording, language: str, seals: Iterable[str] = ()) -> Entry:
    """`seals` are those of the steps that it took back, which someone may have noted."""
    revised = opener(log.step(number), Revised)
    earlier = [Told("note", TEXT("entry.earlier-seal", seal=seal)) for seal in seals]
    return Entry(number, rows_of([*tell_revision(log, revised, words), *earlier], language), revises=True)


def entry_of(log: Log, step: Step, words: Wording, language: str, seal: str | None = None) -> Entry:
    events = step.events()
    entry = Entry(step.number, rows_of([*narrate(events, words), *seal_rows(seal)], language), seal=seal)
    entry.revisions = revisions_between(log, step.parent or step.number, step.number)
    changes: dict[str, int] = {}
    for event in map(words.named, events):
        match event:
            case Moved() if event.path:
                entry.trails.append((event.target, event.path))
            case Resolved(actor=str(actor), target=str(target)) if actor != target:
                entry.blows.append((actor, target, event.success))
            case EffectApplied(effect=effect) if DOWN in words.rules.kind_of(effect).traits:
                entry.felled = [*dict.fromkeys([*entry.felled, effect.bearer])]
            case AreaCovered():
                entry.area += event.cells
            case Damaged():
                changes[event.target] = changes.get(event.target, 0) - event.amount
            case Healed():
                changes[event.target] = changes.get(event.target, 0) + event.amount
    entry.changes = {name: signed(change) for name, change in changes.items() if change}
    return entry
