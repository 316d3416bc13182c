"""Sheets that one game has already checked, for a fight of that game or of another."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import attrs
from msgspec.structs import replace

from ...events import Weapon
from ...events.wording import Phrase
from ..errors import TEXT
from ..lines.scope import Bench
from ..rules.ruleset import Ruleset
from ..scenarios.scenario import Scenario
from ..scenarios.weapons import catalogue_of
from .audience import Audience
from .grid import Roster
from .rows import read_grid
from .sources.trackers import grid_of_objects
from .writing import written


def roster_of(scenario: Scenario, notes: Sequence[Phrase], audience: Audience, path: Path) -> Roster:
    source, target = scenario.rules, audience.rules or scenario.rules
    sheets = [written(recruit, source) for recruit in scenario.recruits]
    carried = {name for recruit in scenario.recruits for name in recruit.entrant.weapons}
    weapons = {name: its for name, its in catalogue_of(source).items() if name in carried} | {
        **scenario.weapons
    }
    if target is source:
        return Roster(sheets, notes, Bench(scenario.recruits, weapons))

    # To another game they are like a stranger's file: lengths are converted, and what it lacks is reported.
    for sheet in sheets:
        sheet.update(
            {name: f"{sheet[name]} {source.unit.symbol}" for name in source.length_fields & sheet.keys()}
        )
        sheet.pop("ammo", None)
    theirs = Audience(target, {**_transferable(weapons, target), **audience.own_weapons})
    roster = read_grid(grid_of_objects(sheets, path), theirs, path)
    changed = TEXT("roster.other-game", source=source.id, target=target.id)
    return roster._replace(notes=[changed, *notes, *roster.notes])


def _transferable(weapons: Mapping[str, Weapon], target: Ruleset) -> dict[str, Weapon]:
    """Those of a kind that the other game has too, with its default figures in place of the first game's."""
    traits = attrs.asdict(target.weapon_fields(), recurse=False)
    return {
        name: replace(weapon, traits=traits, ammo=None)
        for name, weapon in weapons.items()
        if weapon.kind in target.weapon_kinds
    }
