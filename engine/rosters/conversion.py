"""Sheets that one game has already checked, for a fight of that game or of another."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from ...events import Weapon
from ...events.text import Phrase
from ..content.weapons import catalogue_of
from ..errors import TEXT
from ..language.scope import RosterPool
from ..rules.records import to_data
from ..rules.ruleset import Ruleset
from ..scenarios import Scenario
from .raw import Roster
from .rows import read_rows
from .sources.objects import Creature, tabulate
from .targets import TargetGames
from .writing import written


def roster_of(scenario: Scenario, notes: Sequence[Phrase], targets: TargetGames, path: Path) -> Roster:
    source, target = scenario.rules, targets.rules or scenario.rules
    sheets = [written(entry, source) for entry in scenario.entries]
    carried = {name for entry in scenario.entries for name in entry.entrant.weapons}
    weapons = {name: its for name, its in catalogue_of(source).items() if name in carried} | {
        **scenario.weapons
    }
    if target is source:
        return Roster(sheets, notes, RosterPool(scenario.entries, weapons, scenario.powers))

    # To another game they are like a stranger's file: lengths are converted, and what it lacks is reported.
    for sheet in sheets:
        sheet.update(
            {name: f"{sheet[name]} {source.unit.symbol}" for name in source.length_fields & sheet.keys()}
        )
        sheet.pop("ammo", None)
    theirs = TargetGames(target, {**_transferable(weapons, target), **targets.own_weapons})
    roster = read_rows(tabulate(map(Creature, sheets), path), theirs, path)
    changed = TEXT("roster.other-game", source=source.id, target=target.id)
    return roster._replace(notes=[changed, *notes, *roster.notes])


def _transferable(weapons: Mapping[str, Weapon], target: Ruleset) -> dict[str, Weapon]:
    """Those of a kind that the other game has too, with its default figures in place of the first game's."""
    traits = to_data(target.weapon_fields())
    return {
        name: replace(weapon, traits=traits, ammo=None)
        for name, weapon in weapons.items()
        if weapon.kind in target.weapon_kinds
    }
