"""The monsters' common traits that need code."""

from ...engine.rules import (
    ADVANTAGE,
    ATTACK,
    SAVES,
    BeforeDamage,
    BeforeRoll,
    Contents,
    FailedSave,
    Play,
    Resistant,
    Scene,
    TurnStart,
    counters,
    effects,
    on,
    roll_save,
)
from ...events import Edge, Modifier, Save
from .conditions import Dead, is_resisted
from .features import Known, has_ally_beside
from .reactions import DEFEND, agrees
from .tags import CRITICAL, MAGICAL, PHYSICAL, WEAPON
from .vitality import Bloodied, Dropping, is_massive


class PackTactics(Known):
    id = "pack-tactics"

    @on(BeforeRoll)
    def surround(self, scene: Scene, moment: BeforeRoll) -> None:
        if (
            ATTACK in moment.check.tags
            and moment.target
            and has_ally_beside(scene, self.bearer, moment.target)
        ):
            moment.add(Edge(self.id, ADVANTAGE))


class BloodiedFury(Known):
    id = "bloodied-fury"

    @on(BeforeRoll)
    def rage(self, scene: Scene, moment: BeforeRoll) -> None:
        if ATTACK in moment.check.tags and scene.find(self.bearer, Bloodied):
            moment.add(Edge(self.id, ADVANTAGE))


class MagicResistance(Known):
    id = "magic-resistance"

    @on(BeforeRoll)
    def resist(self, scene: Scene, moment: BeforeRoll) -> None:
        if SAVES in moment.check.tags and MAGICAL in moment.check.tags:
            moment.add(Edge(self.id, ADVANTAGE))


class LegendaryResistance(Known):
    id = "legendary-resistance"

    @on(FailedSave)
    def shrug_off(self, play: Play, moment: FailedSave) -> None:
        name = self.bearer
        has_any = SAVES in moment.check.tags and counters.left(play, name, self.id)
        if has_any and agrees(play, DEFEND, name, None, self.id):
            counters.spend(play, name, self.id)
            moment.is_turned = True


class UndeadFortitude(Known):
    id = "undead-fortitude"

    @on(Dropping)
    def shamble_on(self, play: Play, moment: Dropping) -> None:
        blow = moment.blow
        if not (moment.is_spared or "radiant" in blow.types or CRITICAL in blow.tags):
            moment.is_spared = roll_save(play, self.bearer, Save("con", 5 + blow.amount), purpose=self.id)


class RelentlessEndurance(Known):
    id = "relentless-endurance"

    @on(Dropping)
    def endure(self, play: Play, moment: Dropping) -> None:
        name = self.bearer
        if not (moment.is_spared or is_massive(play, moment.blow)) and counters.left(play, name, self.id):
            counters.spend(play, name, self.id)
            moment.is_spared = True


class Undying(Known):
    """At 0 hit points it only falls, and dies if its turn begins and nothing heals it."""

    id = "undying"

    @on(TurnStart, priority=1)
    def succumb(self, play: Play, moment: TurnStart) -> None:
        if play.state.health.hp[self.bearer] == 0:
            effects.ensure(play, self.bearer, Dead)


def _is_mundane(moment: BeforeDamage) -> bool:
    return WEAPON in moment.tags and MAGICAL not in moment.tags and moment.damage_type in PHYSICAL


class ResistsNonmagical(Known):
    id = "resists-nonmagical"

    @on(BeforeDamage, priority=-1)
    def resist(self, scene: Scene, moment: BeforeDamage) -> None:
        if _is_mundane(moment) and not is_resisted(scene, moment):
            moment.change(Modifier(self.id, moment.amount // 2 - moment.amount, detail=Resistant.id))


class IgnoresNonmagical(Known):
    id = "ignores-nonmagical"

    @on(BeforeDamage, priority=1)
    def ignore(self, scene: Scene, moment: BeforeDamage) -> None:
        if _is_mundane(moment):
            moment.change(Modifier(self.id, -moment.amount))


CONTENTS: Contents = (
    *(PackTactics, BloodiedFury, MagicResistance, LegendaryResistance, UndeadFortitude),
    *(RelentlessEndurance, Undying, ResistsNonmagical, IgnoresNonmagical),
)
