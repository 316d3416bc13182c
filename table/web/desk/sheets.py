"""A combatant at the desk: its sheet, what it can do, and for the game master the lines that change it."""

from collections.abc import Iterator
from typing import Any, get_args, get_origin

from msgspec import Struct

from ....engine.content import keys_of, sheet_types
from ....engine.language import WrittenValue
from ....engine.rules import field_types, required, to_data
from ...service.queries.sheet import entries_of
from ..setup.form import choices_of
from .actions import Offer, actions_of, rulings_on, stroll_of
from .rehearsal import Rehearsal

_CLAUSES = ("advantage", "disadvantage", "dice", "towards", "away-from")


class Field(Struct, omit_defaults=True):
    label: str
    line: str  # which the new value ends
    value: str
    options: list[str] = []
    group: str = ""


class Controls(Struct):
    """The game master's."""

    damage: str  # the lines that an amount ends
    heal: str
    force: str  # the word that makes a line a ruling
    borne: list[Offer]  # each clears a condition
    conditions: list[Offer]
    rulings: list[Offer]
    rename: str
    fields: list[Field]


class Combatant(Struct):
    name: str
    rows: list[tuple[str, str]]
    actions: dict[str, list[Offer]]
    stroll: str | None
    words: dict[str, str]  # the keywords that the page adds by itself
    may_modify: bool
    may_give_dice: bool
    controls: Controls | None


def combatant_of(rehearsal: Rehearsal, name: str) -> Combatant:
    state, is_masters = rehearsal.seen, rehearsal.is_masters
    entries = entries_of(state, name, rehearsal.words)
    return Combatant(
        state.combatants.name_of(name),
        [(rehearsal.term(field, "word"), text) for field, value in entries if (text := rehearsal.say(value))],
        actions_of(rehearsal, name),
        stroll_of(rehearsal, name),
        {word: rehearsal.term(word, "word") for word in _CLAUSES},
        is_masters or state.setting.options.get("player_modifiers") is True,
        is_masters or rehearsal.scene.rolls_real_dice(name),
        _controls(rehearsal, name) if is_masters and not state.setting.ended else None,
    )


def _controls(rehearsal: Rehearsal, name: str) -> Controls:
    def line(verb: str, *more: str) -> str:
        return " ".join([rehearsal.term(verb, "verb"), rehearsal.typed(name), *more])

    borne = {
        f'"{each.kind}"' if each.label else rehearsal.term(each.kind, "condition"): rehearsal.words.effect(
            each
        )
        for each in rehearsal.state.conditions.on(name)
        if each.listed
    }
    known = sorted(
        (kind not in rehearsal.rules.everyday_conditions, rehearsal.term(kind, "condition"))
        for kind, its in rehearsal.rules.conditions.items()
        if its.listed
    )
    return Controls(
        line("damage"),
        line("heal"),
        rehearsal.term("force", "verb"),
        [Offer(rehearsal.say(label), line("clear", words)) for words, label in borne.items()],
        [Offer(each, line("apply", each)) for _, each in known if each not in borne],
        rulings_on(rehearsal, name),
        line("rename"),
        list(_fields(rehearsal, name, line("set"))),
    )


def _fields(rehearsal: Rehearsal, name: str, line: str) -> Iterator[Field]:
    def field(path: tuple[str, ...], kind: Any, value: Any) -> Field:
        def written(value: Any) -> str:
            return rehearsal.say(WrittenValue(".".join(path), value, rehearsal.rules))

        *group, label = words = [rehearsal.term(part, "word", "weapon") for part in path]
        text = "" if value in (None, (), []) else written(value)
        return Field(label, f"{line} {'.'.join(words)}", text, [*map(written, choices_of(kind))], *group[:1])

    def flat(path: tuple[str, ...], kind: Any, value: Any) -> Iterator[Field]:
        kind = required(kind)
        if get_origin(kind) is dict:
            parts = dict.fromkeys([*keys_of(kind, rehearsal.rules), *(value or ())], get_args(kind)[1])
        elif hasattr(kind, "__attrs_attrs__"):
            parts = field_types(kind)
        else:
            yield field(path, kind, value)
            return
        for key, part in parts.items():
            yield from flat((*path, key), part, (value or {}).get(key))

    values = _values(rehearsal, name)
    for key, kind in sheet_types(rehearsal.rules).items():
        yield from flat((key,), kind, values.get(key))


def _values(rehearsal: Rehearsal, name: str) -> dict[str, Any]:
    state, sheet = rehearsal.state, rehearsal.scene.sheet(name)
    counts = state.initiative.counts
    return {
        **to_data(rehearsal.rules.sheet_fields()),
        **{field: getattr(sheet, field) for field in sheet.__struct_fields__},
        **sheet.traits,
        **({"initiative": counts[name]} if name in counts else {}),  # once rolled, `set` changes the count
        "side": state.combatants.side_of[name],
        "hp": state.health.hp[name],
        "holding": state.gear.holding[name],
        "ammo": state.gear.ammo[name],
        "counters": state.counters.left.get(name),
    }
