"""The arguments that any verb's grammar can ask for."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from ...events import Action, Edge, Modifier
from ...events.text import common_name, id_of, plain
from ...events.vocabulary.base import Cell
from .. import limits
from ..dice.notation import parse
from ..errors import nearest
from ..rules.checks import ADVANTAGE, DAMAGE, DISADVANTAGE
from ..rules.fields import ABILITIES
from ..rules.gear import UNARMED
from ..rules.scene import spell_cell
from ..rules.slots import LineWriter, Slot
from ..space.tilings import grid_of
from .dice import read_dice, read_faces
from .powers import read_power_to_use
from .reader import Reader
from .words import tokens
from .words.fillers import singulars, words_of
from .words.lengths import UNITS, centimetres
from .words.names import DEFAULT_SIDE, Names, names_of

CELL_PATTERN = re.compile(r"(-?[0-9]{1,6}),([0-9]{1,6})")
_NEAR_MISS = 0.75
_HEADINGS = {"towards": "towards", "away-from": "away_from"}


def _field(
    name: str, read: Callable[[Reader], object], write: Callable[[Any, Any], object] = lambda _, value: value
) -> Slot[Reader]:
    """A slot that fills one of the action's fields."""
    return Slot(
        lambda reader: reader.set(name, read(reader)),
        lambda writer, action: None if (value := getattr(action, name)) is None else write(writer, value),
    )


def _name(reader: Reader) -> bool:
    name = reader.name(reader.scope.names, "NAME")
    return name is not None and reader.add("targets", name)


def _names(reader: Reader) -> bool:
    """`A, B`, or `all` of a group or side."""
    if not (_everyone(reader) or _name(reader)):
        return False
    while True:
        before = reader.at
        has_comma = reader.mark(",")
        if not ((reader.is_spoken and reader.phrase("filler", "and")) or has_comma):
            break
        if not (_everyone(reader) or _name(reader)):
            if not reader.is_spoken:
                return False
            reader.at = before
            break
    reader.fields["targets"] = tuple(dict.fromkeys(reader.fields["targets"]))
    return True


def _crowd(reader: Reader) -> bool:
    """The same, with or without commas."""
    if not _names(reader):
        return False
    while _names(reader):
        pass
    return True


def _everyone(reader: Reader) -> bool:
    combatants, present = reader.scope.state.combatants, reader.scope.names
    is_a_name = any(present.exactly(text) for _, text in reader.spans(present.most_words))
    if is_a_name or not ((says_all := reader.keyword("all")) or reader.is_spoken):
        return False
    groups = {name: (combatants.group_of[name], combatants.side_of[name]) for name in present.all}
    bands = tuple(dict.fromkeys(band for pair in groups.values() for band in pair))
    band = reader.past_fillers(lambda: _plural(reader, names_of(bands))) if reader.is_spoken else None
    if band is None and says_all:
        band = _band(reader, names_of(bands), "GROUP")
    return band is not None and reader.add("targets", *(name for name in groups if band in groups[name]))


def _plural(reader: Reader, bands: Names) -> str | None:
    """`the bandits`, for a group or a side, unless that is how someone's name begins."""
    for count, text in reader.spans(bands.most_words):
        if reader.scope.names.exactly(text) or not (forms := singulars(text)):
            continue
        for form in (text, *forms):
            if found := bands.exactly(form):
                reader.at += count
                return found[0]
    return None


def _band(reader: Reader, bands: Names, slot: str) -> str | None:
    """A side or group. The default side also answers to its name in Spanish."""
    if name := reader.name(bands, slot):
        return name
    return reader.keyword(DEFAULT_SIDE) if DEFAULT_SIDE in bands.all else None


def read_weapon(reader: Reader) -> str | None:
    """Any weapon by its whole name, or by its beginning; the actor's own come first."""
    return reader.past_fillers(lambda: _weapon(reader))


def read_whole_weapon(reader: Reader) -> str | None:
    weapon, count = reader.sees("weapon", [*reader.scope.weapons, UNARMED]) or (None, 0)
    reader.at += count
    return weapon


def _weapon(reader: Reader) -> str | None:
    gear, known = reader.scope.state.gear, reader.scope.weapons
    every = [*known, UNARMED]
    own = (*gear.carried.get(reader.fields.get("actor", ""), ()), *(item.weapon for item in gear.ground))
    called = {common_name(name): name for name in own if common_name(name) != name}
    if weapon := _by_common_name(reader, called) or read_whole_weapon(reader):
        return weapon
    if not (reader.is_done or reader.at_keyword() or (reader.is_spoken and reader.at_filler())):
        spelled = {s.text: called.get(s.id, s.id) for s in reader.text.spellings("weapon")}
        spelled |= {name: name for name in known if name not in called.values()} | called
        if begun := _weapon_among(reader, own, spelled) or _weapon_among(reader, every, spelled):
            return begun
    held = gear.holding.get(reader.fields.get("actor", ""))
    if reader.is_spoken and held and reader.phrase("filler", "held"):  # `his gun`
        return held[0]
    reader.want("WEAPON", [*dict.fromkeys(own), UNARMED] if own else list(known), "weapon")
    return None


def _by_common_name(reader: Reader, called: Mapping[str, str]) -> str | None:
    """A creature's own scimitar, and not the catalogue's."""
    name, count = (reader.sees("weapon", called) if called else None) or ("", 0)
    reader.at += count
    return called.get(name)


def _weapon_among(reader: Reader, among: Collection[str], spelled: Mapping[str, str]) -> str | None:
    """`spelled` gives the weapon for each spelling."""
    spellings = names_of(tuple(text for text, name in spelled.items() if name in among))
    count, found = reader.exact_name(spellings)
    if not found:
        count, found = 1, spellings.beginning(reader.span(1))
    if not found and reader.is_spoken:
        found = spellings.containing(reader.span(1))
    weapons = list(dict.fromkeys(spelled[text] for text in found))
    if len(weapons) > 1:
        candidates = [reader.text.term(name, "weapon") for name in weapons]
        raise reader.refusal("ambiguous-name", word=reader.span(count), candidates=candidates)
    if not weapons:
        return None
    reader.at += count
    return weapons[0]


def _object(reader: Reader) -> str | None:
    """A weapon, or anything else that a hand can hold."""
    return read_weapon(reader) or reader.word("OBJECT")


def read_kind(reader: Reader) -> str | None:
    """A type of damage or effect: a known one by its id, any other as written."""
    if seen := reader.sees("kind", None):
        kind, count = seen
        reader.at += count
        return kind
    reader.want("KIND", list(reader.text.sections["kind"]), "kind")
    if tokens.integer(reader.bare()) is not None:
        return None
    if named := reader.scope.names.exactly(reader.bare()):
        raise reader.refusal("name-for-type", name=named[0])
    if (word := reader.word("KIND")) is None:
        return None
    if guess := nearest(word, [each.text for each in reader.text.spellings("kind")], _NEAR_MISS):
        reader.remark("near-kind", word=word, guess=guess)
    return plain(word)


def _known_kind(reader: Reader) -> str | None:
    """Where a type may be left out, any word that means something else is not one."""
    means_other = reader.sees("word", None) and not reader.sees("kind", None)
    return None if means_other else read_kind(reader)


def read_cell(reader: Reader) -> Cell | None:
    layout = reader.scope.state.terrain.layout
    count = 3 if reader.bare(1) == "," else 1
    found = CELL_PATTERN.fullmatch("".join(reader.bare(ahead) for ahead in range(count)))
    if not (layout and found):
        reader.want("CELL")
        return None
    cell = (int(found[1]), int(found[2]))
    if cell not in (grid := grid_of(layout)):
        size = {"width": grid.width, "height": grid.height, "end": limits.TRACK_END}
        raise reader.refusal(
            "off-the-line" if grid.is_shared else "off-the-map", cell=spell_cell(cell), **size
        )
    reader.at += count
    return cell


def read_length(reader: Reader) -> int | None:
    count = 2 if plain(reader.bare(1)).rstrip(".") in UNITS else 1
    length = centimetres(reader.span(count), reader.scope.rules.unit) if reader.bare() else None
    if length is None:
        reader.want("LENGTH")
        return None
    reader.at += count
    return length


def _heading(reader: Reader) -> bool:
    """`towards NAME` or `away from NAME`."""
    start = reader.at
    if (way := reader.keyword(*_HEADINGS)) is None:
        return False
    if (name := reader.name(reader.scope.names, "NAME")) is None:
        reader.at = start
    return reader.set(_HEADINGS[way], name)


def _write_heading(writer: LineWriter, action: Action) -> str | None:
    named = ((way, getattr(action, field)) for way, field in _HEADINGS.items())
    return next((f"{writer.word(way)} {name}" for way, name in named if name), None)


def _range(reader: Reader) -> int | None:
    if reader.scope.state.terrain.board:
        raise reader.refusal("range-on-map")
    return read_length(reader)


def _text(reader: Reader) -> str | None:
    """The rest of the line, keywords and all, unless it is one quoted literal before closing clauses."""
    token = reader.peek()
    if token is None:
        reader.want("TEXT")
        return None
    if token.quoted:
        reader.at += 1
        if reader.closes(reader):
            return token.text
        reader.at -= 1
    return reader.rest()


def _remark(reader: Reader) -> str | None:
    """Text that may be left out, so that closing clauses right at its place are clauses."""
    return None if reader.closes(reader) else _text(reader)


def _quote(reader: Reader) -> str | None:
    token = reader.peek()
    if not (token and token.quoted):
        return None
    reader.at += 1
    return token.text


def _side(reader: Reader) -> str | None:
    return _band(reader, reader.scope.sides, "SIDE")


def _write_side(writer: Any, side: str) -> object:
    return writer.word(side) if side == DEFAULT_SIDE else side


def _sees_with_weapon(reader: Reader) -> bool:
    """`con` is Constitution, and also the Spanish for `with`."""
    start = reader.at
    if not reader.sees("word", ["with"]):
        return False
    reader.at += 1
    weapon = read_whole_weapon(reader)
    reader.at = start
    return weapon is not None


def read_stat(reader: Reader) -> str | None:
    if _sees_with_weapon(reader):
        return None
    rules, sheets = reader.scope.rules, reader.scope.state.combatants.sheets
    named = (reader.fields.get("actor"), *reader.fields.get("targets", ()))
    own = [skill for name in named if name in sheets for skill in sheets[name].skills]
    return reader.term("word", [*ABILITIES, *rules.skills, *rules.stats, *own], "STAT")


def _rollers(reader: Reader) -> bool:
    """Those who roll, in place of whoever is up. A line that says whose it is names no others."""
    start = reader.at
    if reader.has_speaker or read_stat(reader):
        reader.at = start
        return False
    if not _names(reader):
        return False
    reader.fields["actor"] = None
    return True


def _extra_damage(reader: Reader) -> str | None:
    """`+1d6 damage`, `+1d6 fire damage`, `+2 de daño`."""
    if not reader.bare().startswith("+"):
        return None
    ahead = next((n for n in range(1, 5) if id_of(reader.text, "word", reader.bare(n), ["damage"])), None)
    if not ahead:
        return None
    words = [
        reader.bare(n) for n in range(1, ahead) if not id_of(reader.text, "word", reader.bare(n), ["of"])
    ]
    kinds = [id_of(reader.text, "kind", word) for word in words]
    if len(kinds) > 1 or None in kinds:
        return None
    dice = parse(reader.bare()[1:] + "".join(f"[{kind}]" for kind in kinds)).text
    reader.at += ahead + 1
    return dice


def _bonus(reader: Reader) -> bool:
    if reader.is_spoken:
        _skip_with(reader)
    if id_of(reader.text, "word", reader.bare(1), (ADVANTAGE, DISADVANTAGE)):
        reader.keyword("with")  # "con ventaja"
    if kind := reader.keyword(ADVANTAGE, DISADVANTAGE):
        return reader.add("edges", Edge("ruling", ADVANTAGE if kind == ADVANTAGE else DISADVANTAGE))
    value = tokens.integer(reader.bare(), signed=True)
    if value is None:
        return False
    reader.at += 1
    reason = _quote(reader) or (_bare_reason(reader) if reader.is_spoken else None)
    return reader.add("modifiers", Modifier(reason or "ruling", value, label=bool(reason)))


def _skip_with(reader: Reader) -> None:
    """`with a +2`."""
    start = reader.at
    reader.keyword("with")
    reader.skip_fillers()
    if tokens.integer(reader.bare(), signed=True) is None:
        reader.at = start


def _bare_reason(reader: Reader) -> str | None:
    """`-4 cover`, `+2 por la altura`: the words up to one that means something else."""
    before = reader.at
    reader.phrase("filler", "because")
    reader.skip_fillers()
    start = end = reader.at
    while reader.bare().replace("-", "").isalpha() and not _means_something(reader):
        reader.at += 1
        end = end if reader.at_filler(-1) else reader.at
    reader.at = end if end > start else before
    return reader.since(start) if end > start else None


def _means_something(reader: Reader) -> bool:
    """`+2 damage` is no bonus to the d20, and what follows `and` is no part of a reason."""
    if plain(reader.bare()) in words_of(reader.text, "filler", "and", "rolled"):
        return True
    is_named = not reader.at_filler() and reader.scope.names.containing(reader.bare())
    is_term = reader.sees("word", [DAMAGE, "defence"]) or reader.sees("weapon", reader.scope.weapons)
    return bool(reader.at_keyword() or is_named or is_term)


def _write_bonuses(writer: LineWriter, action: Action) -> str:
    modifiers = [f'{m.value:+} "{m.source}"' if m.label else f"{m.value:+}" for m in action.modifiers]
    return " ".join([*modifiers, *(writer.word(edge.kind) for edge in action.edges)])


def _all_targets(writer: Any, action: Action) -> object:
    return writer.take_targets(len(action.targets))


def _weapon_name(writer: LineWriter, weapon: str) -> str:
    return writer.term(weapon, "weapon")


def _word(writer: LineWriter, word: str) -> str:
    return writer.word(word)


def _length(writer: LineWriter, centimetres: int) -> object:
    return writer.length(centimetres)


SLOTS: dict[str, Slot[Reader]] = {
    "NAME": Slot(_name, lambda writer, _: writer.take_targets(1)),
    "NAMES": Slot(_names, _all_targets),
    "CROWD": Slot(_crowd, _all_targets),
    "WEAPON": _field("weapon", read_weapon, _weapon_name),
    "POWER": Slot(read_power_to_use, lambda writer, action: writer.term(action.power or "", "power")),
    "OBJECT": _field("swap", _object, _weapon_name),
    "CELL": _field("cell", read_cell, lambda _, cell: spell_cell(cell)),
    "LENGTH": _field("length", read_length, _length),
    "HEADING": Slot(_heading, _write_heading),
    "RANGE": _field("range", _range, _length),
    "N": _field("number", lambda reader: reader.integer("N")),
    "COUNT": _field("number", lambda reader: reader.integer("COUNT", least=1)),
    "DICE": _field("dice", read_dice),
    "KIND": _field("kind", read_kind, lambda writer, kind: writer.term(kind, "kind")),
    "TEXT": _field("text", _text),
    "REMARK": _field("text", _remark),
    "QUOTE": _field("text", _quote, lambda _, text: text and f'"{text}"'),
    "ROLLERS": Slot(_rollers, _all_targets),
    "KNOWN_KIND": _field("kind", _known_kind),
    "EXTRA": _field("extra_damage", _extra_damage, lambda writer, dice: f"+{dice} {writer.word('damage')}"),
    "SIDE": _field("subject", _side, _write_side),
    "STAT": _field("subject", read_stat, _word),
    "ABILITY": _field("subject", lambda reader: reader.term("word", ABILITIES, "ABILITY"), _word),
    "BONUS": Slot(_bonus, _write_bonuses),
    "FACES": Slot(read_faces, lambda *_: None),  # they belong to the declaration, not to its action
}
