"""The creature that is being written, and what its entries share."""

from collections.abc import Iterator, Mapping

from attrs import define, field

from ....engine.rules import Ruleset, id_of, powers
from ....events import Power, Weapon
from .entries import Entry
from .phrases import Table
from .text import dashed

REMINDERS = "reminders"
_GATES = {"largest", "only", "spares", "having", "most_hp", "saving", "affects", "then"}
_OUTSIDE = {"cost", "when", "weapon", "charge", "against", "uses", "recharge", "spends", "short_rest"}


@define
class Reading:
    """What one entry has become."""

    entry: Entry
    head: Table  # the cost and limits of any power of its own
    ids: list[str] = field(factory=list)
    is_whole: bool = True


@define
class Draft:
    rules: Ruleset
    known_weapons: Mapping[str, Weapon]
    known_powers: Mapping[str, Power]
    sheet: Table
    weapons: dict[str, Table] = field(factory=dict)
    powers: dict[str, Table] = field(factory=dict)
    deeds: dict[str, str] = field(factory=dict)  # the ids that a routine may name, by their dashed names

    def id_for(self, name: str, section: str) -> str:
        """The game's own if it can translate the name. Not that of a feature, whose code would then run."""
        found = id_of(self.rules.text, section, name)
        known = self.known_powers.get(found or "") if section == "power" else None
        has_code = known and (known.cost == powers.PASSIVE or known.spends)
        return found if found and found == dashed(name) and not has_code else name

    def add_weapon(self, reading: Reading, weapon: Table) -> str:
        name = _unused(self.id_for(reading.entry.name, "weapon"), self.weapons)
        self.weapons[name] = weapon | ({} if name in self.known_weapons else {"natural": True})
        reading.ids.append(name)
        return name

    def add_power(self, reading: Reading, power: Table, name: str = "") -> str:
        name = _unused(name or self.id_for(reading.entry.name, "power"), self.powers)
        self.powers[name] = folded(power)
        reading.ids.append(name)
        reading.is_whole &= not any("text" in part for part in parts_of(power))
        return name

    def add_to_list(self, field: str, item: str) -> None:
        if item not in self.sheet.setdefault(field, []):
            self.sheet[field].append(item)

    def remind(self, reading: Reading, text: str) -> None:
        """Of a part of an entry that must be known before a roll, and so cannot wait for it."""
        self.keep_in_mind(f"{reading.entry.name}: {text.rstrip('.')}.")
        reading.is_whole = False

    def keep_in_mind(self, text: str) -> None:
        add_text(self.powers.setdefault(REMINDERS, {"cost": powers.PASSIVE, "when": "first-turn"}), text)

    def deed(self, name: str) -> str | None:
        """Prose says "claws" of the entry "Claw", and the other way about."""
        key = dashed(name)
        forms = (key, key.removesuffix("s"), f"{key}s", key.removesuffix("es"), key.replace("ves", "f"))
        longer = [deed for own, deed in self.deeds.items() if own.endswith(f"-{key}")]  # "Tail Stinger"
        only = longer[0] if len(longer) == 1 else None
        return next((self.deeds[form] for form in forms if form in self.deeds), only)


def _unused(name: str, taken: Mapping[str, Table]) -> str:
    names = (f"{name} {number}" if number > 1 else name for number in range(1, len(taken) + 2))
    return next(each for each in names if each not in taken)


def add_part(parent: Table, **figures: object) -> Table:
    part: Table = dict(figures)
    parent.setdefault("then", []).append(part)
    return part


def add_text(part: Table, text: str) -> None:
    if text:
        part["text"] = f"{part['text']} {text}" if "text" in part else text


def parts_of(power: Table) -> Iterator[Table]:
    yield power
    for part in power.get("then", ()):
        yield from parts_of(part)


def folded(power: Table) -> Table:
    """With its first part merged into it, where that plays the same. Parts are read one to a clause."""
    own = {key: value for key, value in power.items() if key != "then"}
    parts = [folded(part) for part in power.get("then", ())]
    if len(parts) == 1 and own.keys() <= _OUTSIDE | {"largest", "only", "spares"} - parts[0].keys():
        is_shown_anyway = "text" in parts[0] and parts[0].keys() & _GATES and "cost" in own
        return own | ({"then": parts} if is_shown_anyway else parts[0])
    while (
        parts
        and not parts[0].keys() & {*own, *_GATES, "text"}
        and not ("apply" in own and "damage" in parts[0])
    ):
        own |= parts.pop(0)
    return own | ({"then": parts} if parts else {})
