"""The game: turns by initiative, with one action and one move in each."""

from asalto.engine.rules import (
    Check,
    InitiativeOrder,
    Play,
    Ruleset,
    Scene,
    Tactics,
    Verb,
    actor_of,
    budget,
    carry_out,
    require_able,
    roll_dice,
    set_budgets,
)
from asalto.events import Action, Unit

from . import fighting, spells
from .sheet import Kindling, SheetFields, WeaponFields


class Turns(InitiativeOrder):
    def roll(self, play: Play, name: str) -> int:
        return roll_dice(play, "1d20", Check(name, "initiative"))

    def modifier(self, scene: Scene, name: str) -> int:
        return scene.ability(name, "dex")

    def whole_turn(self, scene: Scene, name: str) -> dict[str, int]:
        return {spells.ACTION: 1, "move": 1}


class FlareFirst(Tactics):
    def get_ready(self) -> None:
        if self.fight.grid:
            cells = map(self.fight.cell, self.enemies())
            self.fight.do_first([Action("flare", self.name, cell=cell)] for cell in cells)


class Embers(Ruleset):
    id = "embers"
    unit = Unit("m", 100)
    turns = Turns()
    contents = (Kindling, *spells.CONTENTS, *fighting.CONTENTS)
    tactics = FlareFirst

    sheet_fields = SheetFields
    weapon_fields = WeaponFields

    def take_action(self, play: Play, verb: Verb, action: Action) -> None:
        name, cost = actor_of(action), verb.cost_of(play, action) or ""
        if not play.forced and not (self.turns.is_up(play, name) and budget(play, name, cost)):
            play.refuse("not-now", name=name)
        require_able(play, verb, action)
        set_budgets(play, name, **{cost: 0})
        carry_out(play, verb, action)
