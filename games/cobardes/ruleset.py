"""The game as the core sees it."""

from msgspec.structs import replace

from ...engine.rules import (
    ATTACK,
    SAVES,
    Check,
    Play,
    Result,
    Ruleset,
    Scene,
    Verb,
    acting,
    actor_of,
    is_touch,
)
from ...events import Action, Power, Unit
from . import actions, conditions, dying, economy, fighting, manoeuvres, rolls, sheet, turns
from .dodge import whole_defence
from .revisions import REVISIONS
from .tactics import Gunfighter
from .tags import MELEE, RANGED, STRIKE
from .turns import INITIATIVE


class Cobardes(Ruleset):
    id = "cobardes"
    unit = Unit("m", 100)
    contents = (
        *conditions.CONTENTS,
        *turns.CONTENTS,
        *fighting.CONTENTS,
        *manoeuvres.CONTENTS,
        *actions.CONTENTS,
        *dying.CONTENTS,
    )
    turns = turns.TURNS
    revisions = REVISIONS
    tactics = Gunfighter
    secret_rolls = (INITIATIVE,)

    costs = (economy.STANDARD, economy.MOVE, economy.FULL, economy.FREE)
    weapon_kinds = ("melee", "firearm", "bow", "explosive")
    weapon_figures = {
        "melee": ("hands", "reach", "threat", "multiplier"),
        "firearm": ("hands", "threat", "multiplier", "reload"),
        "bow": ("hands", "threat", "multiplier"),
        "explosive": ("hands", "radius", "reflex"),
    }
    skills = sheet.SKILLS
    stats = tuple(sheet.SAVES)
    diagonals = "alternating"
    sheet_fields = sheet.SheetFields
    weapon_fields = sheet.WeaponFields
    option_fields = sheet.Options

    def take_action(self, play: Play, verb: Verb, action: Action) -> None:
        actor = actor_of(action)
        if not play.forced and actor != play.state.initiative.active:
            play.refuse("not-your-turn", name=actor)
        acting.require_able(play, verb, action)
        if not play.forced:
            economy.pay(play, actor, verb, verb.cost_of(play, action) or economy.FREE)
        acting.carry_out(play, verb, action)

    def save_check(self, scene: Scene, name: str, stat: str, kind: str | None) -> Check:
        return Check(name, stat, (SAVES,), (rolls.bonus(scene, name, stat),))

    def power_attack(self, scene: Scene, check: Check, power: Power) -> Check:
        check = replace(check, tags=(ATTACK, MELEE if is_touch(power) else RANGED, STRIKE))
        assert check.target
        return replace(check, against=whole_defence(scene, check, check.target))

    def succeeds(self, result: Result) -> bool:
        return rolls.succeeds(result)
