"""Initiative. Surprise is disadvantage on that roll, and gives no round of its own."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...engine.rules import (
    DISADVANTAGE,
    Condition,
    Contents,
    InitiativeOrder,
    Play,
    Scene,
    effects,
    roll_check,
)
from ...events import Modifier
from . import economy
from .rolls import check_of
from .sheet import fields_of
from .tags import DEATH_SAVE, INITIATIVE


class Surprised(Condition):
    id = "surprised"
    edge = {INITIATIVE: DISADVANTAGE}


class ByInitiative(InitiativeOrder):
    timed_rolls = (INITIATIVE, DEATH_SAVE, "burning")

    def start(self, play: Play, surprise: str | None) -> None:
        for name, side in play.state.combatants.side_of.items() if surprise else ():
            if side != surprise:
                effects.ensure(play, name, Surprised)
        super().start(play, None)

    def roll(self, play: Play, name: str) -> int:
        check, bonus = check_of(play, name, "dex"), Modifier(INITIATIVE, self.modifier(play, name))
        check = replace(check, purpose=INITIATIVE, tags=(*check.tags, INITIATIVE), base=(bonus,))
        return roll_check(play, check).total

    def entered(self, play: Play, names: Sequence[str]) -> None:
        for name in names:
            effects.end_all(play, name, Surprised, "used")

    def modifier(self, scene: Scene, name: str) -> int:
        total = fields_of(scene, name).initiative
        return scene.ability(name, "dex") if total is None else total

    def whole_turn(self, scene: Scene, name: str) -> dict[str, int]:
        return economy.whole_turn(scene, name)


CONTENTS: Contents = (Surprised,)
