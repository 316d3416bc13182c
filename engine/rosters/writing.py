"""A combatant written out again as a scenario would have it."""

from typing import Any

from ...events import Status
from ..language.scope import RosterEntry
from ..rules.lingering import TURN
from ..rules.records import to_data
from ..rules.ruleset import Ruleset
from .raw import WrittenSheet


def written(entry: RosterEntry, rules: Ruleset) -> WrittenSheet:
    """Beyond the main figures, what has its default value is left out."""
    entrant, sheet = entry.entrant, entry.entrant.sheet
    assert sheet is not None
    fields: WrittenSheet = {
        "name": entrant.name,
        "side": entrant.side,
        "hp": entrant.hp,
        "max_hp": sheet.max_hp,
        "defence": sheet.defence,
        "attack": sheet.attack,
        "size": sheet.size,
        "abilities": sheet.abilities,
        "modifiers": sheet.modifiers,
        "skills": sheet.skills,
        **sheet.traits,
        "weapons": entrant.weapons,
        "holding": entrant.holding,
        "ammo": entrant.ammo,
        "conditions": tuple(map(spell_status, entrant.conditions)),
        "powers": entrant.powers,
        "counters": entrant.counters,
        "count": entry.number,
        "secret": entrant.secret,
    }
    usual: WrittenSheet = to_data(rules.sheet_fields()) | {
        "modifiers": {},
        "skills": {},
        "ammo": {},
        "weapons": (),
        "counters": {},
        **dict.fromkeys(("conditions", "powers", "resistant", "vulnerable", "immune"), ()),
        "max_hp": entrant.hp,
        "holding": entrant.weapons[:1],
        "count": 1,
        "secret": False,
    }
    given = {name: value for name, value in fields.items() if value != usual.get(name) or name == "speed"}
    return {name: _as_written(name, value, rules) for name, value in given.items()}


def _as_written(path: str, value: Any, rules: Ruleset) -> Any:
    if isinstance(value, dict):
        return {key: _as_written(f"{path}.{key}", part, rules) for key, part in value.items()}
    if isinstance(value, tuple):
        return list(value)
    return rules.unit.of(value) if path in rules.length_fields and value is not None else value


def spell_status(status: Status) -> str:
    """As `apply` takes it."""
    if status.label:
        quoted = f"«{status.kind}»" if '"' in status.kind else f'"{status.kind}"'
        words = [quoted, *([f"{status.value:+}", *status.details] if status.details else [])]
        for rider in status.riders:
            words += [rider.amount or rider.edge or "", "each turn" if rider.on == TURN else rider.on]
    else:
        words = [status.kind, *([str(status.value)] if status.value else []), *status.details]
    return " ".join([*words, *(["secret"] if status.secret else [])])
