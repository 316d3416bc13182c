"""The state with combatants under other keys."""

from collections.abc import Mapping
from typing import Any

import attrs

from ..events.renaming import with_names
from .fold import FightState

_UNNAMED = {
    "setting",
    "terrain",
    "dice",
    "weapons",
    "defined",
    "disguises",
}  # the parts and tables that stay as they are
_NAMED_BY_KEY = {
    "side_of",
    "group_of",
    "departed",
    "sheets",
    "images",
    "carried",
    "holding",
    "ammo",
    "left",
    "full",
    "of",
}


def rekeyed(state: FightState, names: Mapping[str, str]) -> FightState:
    """A copy. Each of those renamed is a group of its own, or the group would give its name away."""
    copy = state.copy()
    for part_name, part in attrs.asdict(copy, recurse=False).items():
        for field, value in attrs.asdict(part, recurse=False).items():
            if part_name not in _UNNAMED and field not in _UNNAMED:
                setattr(part, field, _rekeyed(value, names, field in _NAMED_BY_KEY))
    sides = state.combatants.sides.items()  # a side keeps its name, even if it is a combatant's too
    copy.combatants.sides = {side: _rekeyed(members, names) for side, members in sides}
    copy.combatants.group_of |= {name: name for name in names.values()}
    return copy


def _rekeyed(value: Any, names: Mapping[str, str], keys_only: bool = False) -> Any:
    match value:
        case str():
            return names.get(value, value)
        case dict():
            items = value.items()
            return {_rekeyed(key, names): each if keys_only else _rekeyed(each, names) for key, each in items}
        case tuple() | set() | frozenset():
            return type(value)(_rekeyed(item, names) for item in value)
    return with_names(value, names)


def as_players_name_it(state: FightState) -> FightState:
    return rekeyed(state, disguises) if (disguises := state.combatants.disguises) else state


def as_shown(state: FightState) -> FightState:
    """For screens, on which everyone goes by its present name."""
    return rekeyed(state, names) if (names := state.combatants.names) else state
