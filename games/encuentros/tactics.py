"""How `simulate` plays this game: get free, close in, and strike; or else dash."""

from collections.abc import Iterator

from ...engine.rules import Plan, Tactics
from ...events import Action, Weapon
from .economy import rested_speed
from .tags import AREA


class Adventurer(Tactics):
    def get_ready(self) -> None:
        if self.is_hindered():
            self.fight.do_first([[Action("stand", self.name)], [Action("escape", self.name)]])

    def speed(self) -> int:
        return rested_speed(self.fight, self.name)

    def strike(self, weapon: Weapon, enemy: str) -> Plan:
        return (
            [self.blast_at("area", weapon, enemy)] if self.is_blast(weapon) else super().strike(weapon, enemy)
        )

    def ways_to_close_in(self) -> Iterator[Plan]:
        dash = Action("dash", self.name)
        return (plan for move in self.moves() for plan in ([dash, move], [move]))

    def is_blast(self, weapon: Weapon) -> bool:
        return weapon.kind == AREA
