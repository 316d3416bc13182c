"""Spell lists, and entries that cast a spell."""

import re
from collections.abc import Iterator

from ....engine.rules import powers
from ..power_fields import traits_of
from ..tags import ACTION, REACTION
from .draft import Draft, Reading
from .phrases import Cursor, Table, phrase
from .text import dashed

SPELL_LIST = phrase(
    r"(?:(?P<free>at will)|(?P<uses>[1-9])/day(?P<each> each)?|(?P<cantrips>cantrips)(?: \(at will\))?"
    r"|(?P<level>[1-9])[a-z]{2}[ -]level \((?P<slots>[1-9]) slots?\)) ?:"
)
_FIGURES = {
    "spellcasting": phrase(r"(?:using|ability is) (<ABILITY>)"),
    "spell_dc": phrase(r"spell save DC (<N>)"),
    "spell_attack": phrase(r"([-+][0-9]{1,2}) to hit with spell attacks"),
    "caster_level": phrase(r"([1-9][0-9]?)[a-z]{2}[ -]level spellcaster"),
}
_MANNER = (
    r"(?:,? (?:and )?(?:requiring no (?:[a-z]{4,8},? (?:or )?){1,3}components"
    r"|using (?:<ABILITY> as (?:the|its) spellcasting ability|the same spellcasting ability as spellcasting)"
    r"|\(spell save DC <N>(?:, [-+]<N> to hit with spell attacks)?\)|in response to (?:the|that)"
    r" spell's trigger)){0,5}"
)
_PREAMBLE = phrase(
    rf"§ casts one of the following spells{_MANNER}:?"
    r"|§ is an? <N>[a-z]{2}[ -]level spellcaster<STOP>"
    rf"|(?:§'s|<ITS>) (?:innate )?spellcasting ability is <ABILITY>{_MANNER}<STOP>"
    rf"|<SELF> can innately cast the following spells{_MANNER}:?"
    r"|<SELF> has (?:the )?following (?:[a-z]{4,9} )?spells prepared:?"
    r"|<SELF> requires no [a-z ]{1,30} components to cast <ITS> spells<STOP>"
)
_CASTS = phrase(
    r"§ (?:uses spellcasting to cast|casts|can innately cast) (?:the )?"
    r"(?P<spells>[\w'/(), -]{1,200}?)(?: spell)?"
    rf"(?P<itself> on itself)?{_MANNER}(?=\.|$|, and (?:it|the) )"
)
_ITEM = re.compile(r"(?:\([^()]{0,300}\)|[^,()])++")
_LEVEL = phrase(r"level ([1-9]) version")
_MOST_POWERS = 150


def read_spell_list(draft: Draft, reading: Reading) -> bool:
    text = reading.entry.text
    if not (lists := list(SPELL_LIST.finditer(text))):
        return False
    cursor = Cursor(text[: lists[0].start()].strip())
    dc = _note_figures(draft, cursor.text)
    while cursor.take(_PREAMBLE):
        pass
    shown = [cursor.rest()]
    for label, end in zip(lists, [*(each.start() for each in lists[1:]), None], strict=True):
        items, _, after = text[label.end() : end].partition(". ")
        shown.append(after)
        if len(draft.powers) + items.count(",") > _MOST_POWERS:
            shown.append(f"{label[0]}{items}")
            continue
        limits = _limits(draft, reading, label, items)
        for item in _items(items):
            _add_spell(draft, reading, item, dc | limits)
    if said := " ".join(filter(None, shown)):
        draft.remind(reading, said)
    return True


def read_casting(draft: Draft, reading: Reading) -> bool:
    cursor = Cursor(reading.entry.text)
    if not (found := cursor.take(_CASTS)):
        return False
    items = [each for item in _items(found["spells"]) for each in item.removeprefix("or ").split(" or ")]
    if len(draft.powers) > _MOST_POWERS or not all(
        dashed(item.partition("(")[0]) in draft.known_powers for item in items
    ):
        return False
    figures = _note_figures(draft, found[0]) | {"innate": 0} | reading.head
    if items[1:] and figures.keys() & {"uses", "recharge"}:
        figures = shared_limit(draft, reading, figures)
    figures |= {"affects": "user"} if found["itself"] else {}
    figures |= {} if cursor.is_done else {"text": cursor.rest()}
    is_named = not items[1:] and dashed(reading.entry.name) not in ("innate-spellcasting", dashed(items[0]))
    for item in items:
        _add_spell(
            draft, reading, item, figures, draft.id_for(reading.entry.name, "power") if is_named else ""
        )
    return True


def shared_limit(draft: Draft, reading: Reading, figures: Table) -> Table:
    """Gives the uses to a power of their own. Returns the figures for each of those that draw on it."""
    limits: Table = {key: figures[key] for key in ("uses", "recharge", "short_rest") if key in figures}
    name = draft.add_power(reading, {"cost": powers.PASSIVE, **limits}, dashed(reading.entry.name))
    return {key: value for key, value in figures.items() if key not in limits} | {"spends": f'"{name}"'}


def _note_figures(draft: Draft, text: str) -> Table:
    """The first that a block gives are the sheet's. Returns what these spells need beyond them."""
    said = {field: found[1] for field, pattern in _FIGURES.items() if (found := pattern.search(text))}
    for field, figure in said.items():
        draft.sheet.setdefault(field, figure[:3].lower() if field == "spellcasting" else int(figure))
    if "spell_dc" in said:
        draft.sheet.setdefault("spell_attack", int(said["spell_dc"]) - 8)
    is_other = "spell_dc" in said and int(said["spell_dc"]) != draft.sheet["spell_dc"]
    return {"dc": int(said["spell_dc"])} if is_other else {}


def _limits(draft: Draft, reading: Reading, label: re.Match[str], items: str) -> Table:
    if label["level"]:
        slots, level = draft.sheet.setdefault("slots", []), int(label["level"])
        slots += [0] * (level - len(slots))
        slots[level - 1] = int(label["slots"])
        return {"level": level}
    if label["cantrips"]:
        return {"level": 0}
    figures: Table = {"innate": 0, "cost": reading.head["cost"]}
    figures |= {"uses": int(label["uses"])} if label["uses"] else {}
    is_shared = label["uses"] and not label["each"] and list(_items(items))[1:]
    return shared_limit(draft, reading, figures) if is_shared else figures


def _items(text: str) -> Iterator[str]:
    return filter(None, (item.strip(" .•-") for item in _ITEM.findall(text)))


def _add_spell(draft: Draft, reading: Reading, item: str, figures: Table, name: str = "") -> None:
    """`figures` has `innate` for one that takes no slot, which gets its level here."""
    title, _, aside = item.partition("(")
    spell, aside, power = dashed(title), aside.strip(") "), {**figures}
    known = draft.known_powers.get(spell) or draft.known_powers.get(
        spell.partition("-")[2]
    )  # less its author
    level = known and traits_of(known).level
    if power.get("cost") == powers.PASSIVE or (
        known and power.get("cost") == ACTION and traits_of(known).when
    ):
        del power["cost"]
    if known and level is not None:
        version = _LEVEL.fullmatch(aside)
        power = (
            {"like": known.name}
            | power
            | ({"innate": int(version[1]) if version else level} if "innate" in power else {})
        )
        power.pop("level", None)
        if aside.lower() == "self only":
            power["affects"] = "user"
        elif aside and not version:
            power["text"] = f"{item}. {power.get('text', '')}".strip()
        is_played = known.damage or known.heal or known.status or known.then or traits_of(known).teleport
        reading.is_whole &= (
            bool(is_played or (known.cost == REACTION and traits_of(known).when)) and not known.text
        )
        spell = known.name
    else:
        power.pop("innate", None)
        power["text"], spell = item, title.strip()[:60] or item[:60]
    added = draft.add_power(reading, power, name or spell)
    draft.deeds.setdefault(dashed(title), added)
    if "like" in power or "level" in power:
        draft.add_to_list("spells", added)
