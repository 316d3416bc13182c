"""The game that a roster is read for. While that is not known, whatever any game understands is taken."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from ...events import Weapon
from ...events.text import id_of, plain
from .. import registry
from ..content.forms import SheetForm
from ..content.powers import powers_of
from ..content.weapons import catalogue_of
from ..rules.records import field_types, holds_records
from ..rules.ruleset import Ruleset
from ..rules.stat_blocks import StatBlockReader


class Field(NamedTuple):
    kind: Any
    game: Ruleset  # one that has it


def fields_of(candidates: Collection[Ruleset]) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    for game in candidates:
        for name, kind in (field_types(SheetForm) | field_types(game.sheet_fields)).items():
            if not holds_records(kind):  # a cell is too small for one
                fields.setdefault(name, Field(kind, game))
    del fields["at"]  # a cell belongs to one map
    del fields["powers"], fields["counters"]  # only a scenario or a fight can say what these are
    return fields


def plain_games() -> list[Ruleset]:
    """One that reads stat blocks has its own sense of `Type` and `DEX save`, so it must be named."""
    return [game for game in registry.working() if not game.stat_blocks]


def _block_reader(rules: Ruleset) -> StatBlockReader | None:
    return rules.stat_blocks(catalogue_of(rules), powers_of(rules)) if rules.stat_blocks else None


class TargetGames:
    def __init__(self, rules: Ruleset | None, own_weapons: Mapping[str, Weapon]) -> None:
        self.rules = rules
        self.own_weapons = own_weapons
        self.block_reader = _block_reader(rules) if rules else None
        self.every_game = [*([rules] if rules and self.block_reader else []), *plain_games()]
        self.games = [rules] if rules else self.every_game
        self.fields = fields_of(self.games)
        self.weapons = {name: its for game in self.games for name, its in catalogue_of(game).items()}
        self.weapons.update(own_weapons)
        self._weapon_ids = {plain(name): name for name in self.weapons}

    def id_of(self, section: str, spelled: str, among: Collection[str] | None = None) -> str | None:
        """Any game's spelling will do."""
        found = (id_of(game.text, section, spelled, among) for game in (*self.games, *self.every_game))
        return next(filter(None, found), None)

    def weapon_id(self, spelled: str) -> str | None:
        """Also from a plural, as in `Daggers (3)` or `2 revólveres`."""
        name = plain(spelled)
        for form in (name, name.removesuffix("s"), name.removesuffix("es")):
            if found := self._weapon_ids.get(form) or self._weapon_ids.get(
                plain(self.id_of("weapon", form) or "")
            ):
                return found
        return None
