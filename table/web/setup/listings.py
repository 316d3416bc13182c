"""A roster's sheets, in short, for a page to search."""

from msgspec import Struct

from ....engine.language import RosterPool
from ....engine.rules import Ruleset
from ....events import Entrant
from ....events.text import say
from ..scenes import as_typed


class Listed(Struct):
    name: str
    typed: str  # as a line must spell it
    side: str
    count: int
    hp: int | None
    defence: int | None
    weapons: list[str]


def sheets_of(roster: RosterPool, rules: Ruleset, language: str) -> list[Listed]:
    return [_listed(each.entrant.name, each.entrant, each.number, rules, language) for each in roster.entries]


def own_sheets(pool: RosterPool, rules: Ruleset, language: str) -> list[Listed]:
    """Those of `--roster`, and then the game's creatures."""
    creatures = [
        _listed(say(rules.text.term(name, "creature"), language), own.entries[0].entrant, 1, rules, language)
        for name, own in pool.creatures.items()
    ]
    return sheets_of(pool, rules, language) + sorted(creatures, key=lambda each: each.name)


def _listed(name: str, entrant: Entrant, count: int, rules: Ruleset, language: str) -> Listed:
    weapons = [say(rules.text.term(weapon, "weapon"), language) for weapon in dict.fromkeys(entrant.weapons)]
    defence = entrant.sheet.defence if entrant.sheet else None
    return Listed(name, as_typed(name), entrant.side, count, entrant.hp, defence, weapons)
