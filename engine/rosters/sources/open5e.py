"""The monsters of Open5e, in both versions of its API, and of 5e-database, which has the same ancestor."""

from typing import Any

from ..attacks import attacks_in
from ..raw import Doubt, RawRoster
from .file import RosterFile
from .objects import Creature, creatures_in, prose_of, tabulate

_MARKS = {"armor_class", "hit_points"}
_IDS = {"slug", "key", "index", "challenge_rating"}
_REPEATS = ("speed_all", "modifiers", "saving_throws_all", "skill_bonuses_all")  # these follow from the rest
_PROFICIENCIES = {"Skill": "skills", "Saving Throw": "saves"}


def read(file: RosterFile) -> RawRoster | None:
    found = creatures_in(file.data, file.path)
    if not any(each.keys() >= _MARKS and each.keys() & _IDS for each in found):
        return None
    return tabulate(map(_creature, found), file.path)


def _creature(monster: dict[str, Any]) -> Creature:
    fields = {key: value for key, value in monster.items() if key not in _REPEATS}
    fields |= _proficiencies(_tables(monster.get("proficiencies")))
    if isinstance(size := fields.get("size"), dict):
        fields["size"] = size.get("name")
    if isinstance(speed := fields.get("speed"), dict):
        fields["speed"] = _speeds(speed)
    if "skill_bonuses" in fields:
        fields["skills"] = fields.pop("skill_bonuses")
    if isinstance(lists := fields.pop("resistances_and_immunities", None), dict):
        fields |= {key: lists.get(f"{key}_display") or lists[key] for key in lists if "_display" not in key}
    if any("action_type" in action for action in _tables(fields.get("actions"))):
        fields |= _by_type(_tables(fields.pop("actions")))

    attacks, doubts = attacks_in(prose_of(fields.get("actions")))
    if classes := [each.get("value") for each in _tables(fields.get("armor_class"))]:
        fields["armor_class"] = classes[0]
        doubts += [Doubt(", ".join(map(str, classes)), "choice", "armor_class")] if classes[1:] else []
    return Creature(fields, attacks, doubts)


def _tables(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _speeds(speed: dict[str, Any]) -> list[str]:
    """From `{"walk": 30}` or `{"walk": "30 ft."}`."""
    unit = speed.get("unit") or "ft"
    return [
        f"{gait} {length}" if isinstance(length, str) else f"{gait} {length} {unit}"
        for gait, length in speed.items()
        if gait not in ("unit", "notes", "hover") and length is not None
    ]


def _proficiencies(items: list[dict[str, Any]]) -> dict[str, object]:
    """From `{"value": 4, "proficiency": {"name": "Skill: Stealth"}}`."""
    found = {}
    for item in items:
        named = inner if isinstance(inner := item.get("proficiency"), dict) else item
        kind, _, name = str(named.get("name")).partition(": ")
        found[f"{_PROFICIENCIES.get(kind, kind)}.{name}"] = item.get("value")
    return found


def _by_type(actions: list[dict[str, Any]]) -> dict[str, list[dict[str, Any]]]:
    """The second version has one list for `actions`, `legendary_actions` and the rest."""
    lists: dict[str, list[dict[str, Any]]] = {}
    for action in actions:
        lists.setdefault(f"{action.get('action_type') or 'action'}s".lower(), []).append(action)
    return lists
