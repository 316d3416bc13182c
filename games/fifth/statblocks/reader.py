"""A block as a creature: each entry goes to the first reader that knows its opening."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import compress
from typing import Any

from attrs import evolve, frozen

from ....engine.rules import BlockEntry, Ruleset, StatBlock, powers
from ....events import Power, Weapon
from ..tags import ACTION, FREE, LEGENDARY, REACTION
from . import limits, traits
from .attacks import read_attack
from .deeds import read_deeds
from .draft import Draft, Reading, parts_of
from .entries import ELSEWHERE, Entry, Subject, blocks_in, split
from .header import KIND, Header, label_of
from .multiattack import read_multiattack
from .phrases import phrase
from .reactions import read_parry
from .saves import read_save
from .spells import SPELL_LIST, read_casting, read_spell_list, shared_limit
from .text import dashed, lines_of

_MOST_ENTRIES = 100
_LONGEST_ENTRY = 3_000
_LAST_WORDS = 30
_MULTIATTACK = "multiattack"
_MENU = phrase(r"§ uses one of the following [a-z ]{1,30}[.:]")

_Readers = Sequence[Callable[[Draft, Reading], bool]]
_OF_ACTIONS: _Readers = (read_attack, read_spell_list, read_casting, read_deeds, read_save)
_READERS: Mapping[str, _Readers] = {
    powers.PASSIVE: (
        *(traits.read_feature, traits.read_regeneration, traits.read_charge, traits.read_aura),
        *(read_spell_list, read_casting, read_deeds),
    ),
    REACTION: (read_parry, read_casting),
    ELSEWHERE: (),
}


@frozen
class Reader:
    rules: Ruleset
    weapons: Mapping[str, Weapon]
    powers: Mapping[str, Power]

    def find(self, text: str) -> Iterator[tuple[str, str]]:
        for lines in blocks_in(lines_of(text)):
            has_name = not (KIND.match(lines[0]) or label_of(lines[0]) in ("defence", "hp"))
            yield lines[0] if has_name else "", "\n".join(lines[has_name:])

    def read(self, name: str, text: str, cells: Mapping[str, str]) -> StatBlock:
        lines, entries = split(lines_of(text))
        header = Header(lines, {field: ", ".join(lines_of(cell)) for field, cell in cells.items()})
        subject = Subject(name, entries[:_MOST_ENTRIES])
        draft = Draft(self.rules, self.weapons, self.powers, header.sheet)
        hidden = [
            evolve(each, text=subject.hidden(each.text[:_LONGEST_ENTRY])) for each in entries[:_MOST_ENTRIES]
        ]
        unread = [*header.unread, *(subject.shown(text) for text in _read_untitled(draft, hidden))]
        unread += [each.name for each in entries if len(each.text) > _LONGEST_ENTRY]
        unread += [each.name for each in entries[_MOST_ENTRIES:]]
        readings = _read_entries(draft, [each for each in hidden if each.name])
        for part in (part for power in draft.powers.values() for part in parts_of(power) if "text" in part):
            part["text"] = subject.shown(part["text"])
        sheet: dict[str, Any] = draft.sheet | {"weapons": draft.weapons, "powers": draft.powers}
        return StatBlock(sheet, readings, unread, header.missing())


def _read_untitled(draft: Draft, entries: Sequence[Entry]) -> Iterator[str]:
    """Gives back the text under no title, but for that which says how many legendary actions there are."""
    for entry in entries:
        if entry.cost == LEGENDARY and (found := limits.legendary_uses(entry.text)):
            draft.sheet[LEGENDARY], in_lair = found
            if in_lair:
                draft.keep_in_mind(in_lair)
        elif not entry.name:
            yield entry.text
        elif entry.cost == LEGENDARY:
            draft.sheet.setdefault(LEGENDARY, limits.USUAL_LEGENDARY_USES)


def _read_entries(draft: Draft, entries: Sequence[Entry]) -> list[BlockEntry]:
    """Those that others refer to are read first."""
    turns = {ACTION: 0, powers.PASSIVE: 2, LEGENDARY: 3}
    order = sorted(
        entries, key=lambda each: 4 if dashed(each.name) == _MULTIATTACK else turns.get(each.cost, 1)
    )
    done, menu = {}, None
    for entry in order:
        reading = _begin(draft, entry)
        if menu and _is_on(menu, reading):
            reading.head |= menu.head
            reading.is_whole &= menu.is_whole
        elif _opens_menu(reading, entries):
            menu = _read_menu(draft, reading)
            continue
        done[id(entry)] = _read_entry(draft, reading)
        if menu and "spends" in reading.head and reading.head["spends"] == menu.head["spends"]:
            menu.ids += reading.ids
            draft.deeds[dashed(menu.entry.name)] = _deed_of(draft, menu)
    return [done[id(entry)] for entry in entries if id(entry) in done]


def _begin(draft: Draft, entry: Entry) -> Reading:
    in_title, proviso = limits.limits_in(entry.aside)
    in_text, text = limits.once_a_round(entry.text) if not in_title.keys() - {"spends"} else ({}, entry.text)
    is_cut = not (entry.text.endswith((".", ":", "!", '"')) or SPELL_LIST.search(entry.text))
    head = {"cost": FREE if entry.cost == ELSEWHERE else entry.cost} | in_title | in_text
    reading = Reading(evolve(entry, text=text), head)
    if proviso:
        draft.remind(reading, entry.aside)
    if is_cut:
        draft.remind(reading, f"…{entry.text[-_LAST_WORDS:]}…")
    return reading


def _is_on(menu: Reading, reading: Reading) -> bool:
    """As "Fire Breath" is on "Breath Weapons"."""
    words = {word.removesuffix("s") for word in dashed(menu.entry.name).split("-")}
    is_alike = not words.isdisjoint(dashed(reading.entry.name).split("-"))
    return is_alike and reading.head == {"cost": menu.entry.cost}


def _opens_menu(reading: Reading, entries: Sequence[Entry]) -> bool:
    text = reading.entry.text
    is_open = _MENU.fullmatch(text) or (text.endswith(":") or "different effect" in text)
    has_limit = reading.head.keys() & {"uses", "recharge"}
    others = (Reading(each, {"cost": each.cost}) for each in entries if each.name != reading.entry.name)
    return bool(is_open and has_limit) and any(_is_on(reading, other) for other in others)


def _read_menu(draft: Draft, reading: Reading) -> Reading:
    """An entry whose uses are shared by those that follow it. It is not counted beside them."""
    reading.head = shared_limit(draft, reading, reading.head)
    if not _MENU.fullmatch(reading.entry.text):
        draft.remind(reading, reading.entry.text)
    return reading


def _deed_of(draft: Draft, reading: Reading) -> str:
    """As a routine names it: any of its weapons and powers, but those that play by themselves."""
    is_used = (
        each in draft.weapons or draft.powers.get(each, {}).get("cost") != powers.PASSIVE
        for each in reading.ids
    )
    return "|".join(dict.fromkeys(compress(reading.ids, is_used)))


def _read_entry(draft: Draft, reading: Reading) -> BlockEntry:
    entry = reading.entry
    if dashed(entry.name) == _MULTIATTACK:
        is_played = read_multiattack(draft, reading)
    elif not (is_played := any(read(draft, reading) for read in _READERS.get(entry.cost, _OF_ACTIONS))):
        waits = entry.cost in _READERS
        shown = {"when": traits.moment_of(entry.text), "text": f"{entry.name}. {entry.text}"}
        draft.add_power(reading, reading.head | (shown if waits else {"text": entry.text}))
    if reading.ids and entry.cost not in (powers.PASSIVE, LEGENDARY):
        draft.deeds.setdefault(dashed(entry.name), _deed_of(draft, reading))
    plays = "by-hand" if not is_played else "in-full" if reading.is_whole else "in-part"
    return BlockEntry(entry.name, entry.cost != powers.PASSIVE, plays, reading.ids)
