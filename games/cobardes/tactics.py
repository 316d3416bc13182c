"""How `simulate` plays this game: stand up, draw and load the best weapon, close in, and shoot."""

from ...engine.rules import Plan, Tactics
from ...events import Action, Weapon
from .actions.moving import speed_of
from .arms import can_fire


class Gunfighter(Tactics):
    def get_ready(self) -> None:
        fight, name, best = self.fight, self.name, self.best
        if self.is_hindered():
            fight.do_first([[Action("stand", name)], [Action("escape", name)]])
        if not self.holds(best):
            draw = Action("draw", name, weapon=best.name)
            drops = [Action("drop", name, weapon=held) for held in fight.state.gear.holding[name]]
            fight.do_first([[draw], [*drops, draw]])
        if best.ammo and not can_fire(fight, name, best):
            fight.do_first([[Action("reload", name, weapon=best.name)]])

    def speed(self) -> int:
        return speed_of(self.fight, self.name)

    def strike(self, weapon: Weapon, enemy: str) -> Plan:
        draw = [] if self.holds(weapon) else [Action("draw", self.name, weapon=weapon.name)]
        if self.is_blast(weapon):
            return [*draw, self.blast_at("throw", weapon, enemy)]
        return [*draw, *super().strike(weapon, enemy)]

    def is_blast(self, weapon: Weapon) -> bool:
        return weapon.kind == "explosive"

    def is_used_up(self, weapon: Weapon) -> bool:
        return self.is_blast(weapon)
