"""The stat block that a row holds, for a game that reads them itself."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ...events.text import Lines, Message, Phrase, id_of
from ..content.creatures import Creature, take_apart
from ..content.validation import ValidationError
from ..errors import TEXT
from ..rules.ruleset import Ruleset
from ..rules.stat_blocks import BlockEntry, StatBlock, StatBlockReader
from .cells import is_empty
from .columns import Column, words_of
from .raw import clipped, some

HEADER = "Stat block"
_READERS_FIELDS = ("type", "speed", "resistant", "vulnerable", "immune")
PLAYS = ("in-full", "in-part", "by-hand")
_FIGURES = {"challenge": "Challenge", "condition-immunities": "Condition Immunities"}
_SECTIONS = {
    "traits": "Traits",
    "actions": "Actions",
    "bonus-actions": "Bonus Actions",
    "reactions": "Reactions",
    "legendary-intro": "Legendary Actions",
    "legendary-actions": "Legendary Actions",
    "mythic-actions": "Mythic Actions",
}


def block_among(
    cells: Mapping[int, str], headers: Sequence[str], reader: StatBlockReader | None
) -> dict[int, str]:
    """By column: a whole block in one cell, or else its pieces, in order and as a block prints them."""
    if not reader:
        return {}
    for place, cell in cells.items():
        if "\n" in cell and (found := next(iter(reader.find(cell)), None)):
            return {place: found[1]}
    pieces = {place: _piece_under(headers[place]) for place, cell in cells.items() if not is_empty(cell)}
    # `actions.text` comes after the bare names in `actions`, and takes their place.
    places = {piece: place for place, piece in pieces.items()}
    if not any(". " in cells[places[piece]] for piece in _SECTIONS if piece in places):
        return {}
    block = {}
    for piece, label in _FIGURES.items():
        if piece in places:
            block[places[piece]] = f"{label} {', '.join(cells[places[piece]].splitlines())}"
    for piece, heading in _SECTIONS.items():
        if piece in places and ". " in cells[places[piece]]:  # else it is a setting, or only names
            block[places[piece]] = f"{heading}\n{cells[places[piece]]}"
    return block | {place: "" for place, piece in pieces.items() if places[piece] in block.keys() - {place}}


def _piece_under(header: str) -> str | None:
    return id_of(TEXT, "block-section", " ".join(words_of(header.removesuffix(".text"))))


def is_for_reader(column: Column, cell: str) -> bool:
    """Whether a cell may say more than one plain field holds, such as every speed, or a proviso."""
    return column.field in _READERS_FIELDS and not (column.unit or cell.isdecimal())


def sound_creature(
    name: str, block: StatBlock, rules: Ruleset
) -> tuple[Creature, list[BlockEntry], list[tuple[str, Phrase]]]:
    """Without the weapons and powers that the game refuses. Also gives its entries, and those faults."""
    try:
        return take_apart(name, block.sheet, rules), list(block.entries), []
    except ValidationError as error:
        faults = {fault.path[:2]: fault.message for fault in error.faults}
    for table, refused in faults:
        del block.sheet[table][refused]
    lost = {refused for _, refused in faults}
    entries = [_less(each, lost) for each in block.entries]
    creature, entries, more = sound_creature(name, block._replace(entries=entries), rules)
    return creature, entries, [*((path[1], message) for path, message in faults.items()), *more]


def _less(entry: BlockEntry, lost: set[str]) -> BlockEntry:
    if lost.isdisjoint(entry.ids):
        return entry
    return entry._replace(plays="in-part" if entry.ids[1:] else "by-hand")


def are_whole(entries: Sequence[BlockEntry]) -> bool:
    """Most traits are lore, so only actions count."""
    return all(entry.plays == PLAYS[0] for entry in entries if entry.is_action)


def left_to_the_table(entries: Sequence[BlockEntry]) -> list[Phrase]:
    """For `add` to repeat."""
    return [TEXT(f"roster.{plays}", names=some(names)) for plays, names in _by_play(entries, PLAYS[1:])]


def on_creature(name: str, entries: Sequence[BlockEntry]) -> Phrase:
    lists = [TEXT(f"roster.{plays}", names=names) for plays, names in _by_play(entries, PLAYS)]
    return TEXT("roster.of-creature", name=name, lists=Lines(lists))


def _by_play(entries: Sequence[BlockEntry], wanted: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    for plays in wanted:
        if names := [clipped(entry.name) for entry in entries if entry.plays == plays]:
            yield plays, names


def on_roster(entries: Sequence[BlockEntry]) -> Iterator[Message]:
    for key, is_action in (("roster.actions", True), ("roster.traits", False)):
        if counts := Counter(entry.plays for entry in entries if entry.is_action == is_action):
            yield TEXT(
                key, **dict(zip(("full", "part", "hand"), (counts[each] for each in PLAYS), strict=True))
            )
