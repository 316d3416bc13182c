"""A combatant written out again as a scenario would have it."""

from ...events import Status
from ..language.scope import RosterEntry
from ..rules.records import field_types, holds_records, to_data
from ..rules.ruleset import Ruleset
from .raw import WrittenSheet


def written(entry: RosterEntry, rules: Ruleset) -> WrittenSheet:
    """Beyond the main figures, what has its default value is left out."""
    entrant, sheet = entry.entrant, entry.entrant.sheet
    assert sheet is not None
    types = field_types(rules.sheet_fields)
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
        **{name: value for name, value in sheet.traits.items() if not holds_records(types.get(name))},
        "weapons": entrant.weapons,
        "holding": entrant.holding,
        "ammo": entrant.ammo,
        "conditions": tuple(map(spell_status, entrant.conditions)),
        "count": entry.number,
        "secret": entrant.secret,
    }
    usual: WrittenSheet = to_data(rules.sheet_fields()) | {
        "modifiers": {},
        "skills": {},
        "ammo": {},
        "weapons": (),
        "conditions": (),
        "max_hp": entrant.hp,
        "holding": entrant.weapons[:1],
        "count": 1,
        "secret": False,
    }
    given = {name: value for name, value in fields.items() if value != usual.get(name) or name == "speed"}
    lengths = {name: rules.unit.of(value) for name, value in given.items() if name in rules.length_fields}
    return given | lengths | {name: list(value) for name, value in given.items() if isinstance(value, tuple)}


def spell_status(status: Status) -> str:
    """As `apply` takes it."""
    if status.label:
        quoted = f"«{status.kind}»" if '"' in status.kind else f'"{status.kind}"'
        words = [quoted, *([f"{status.value:+}", *status.details] if status.details else [])]
    else:
        words = [status.kind, *([str(status.value)] if status.value else []), *status.details]
    return " ".join([*words, *(["secret"] if status.secret else [])])
