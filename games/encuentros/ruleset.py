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
    actor_of,
    is_touch,
    require_able,
)
from ...events import Action, Gauge, Power, Unit
from . import actions, conditions, economy, rolls, sheet, terrain, vitality
from .revisions import REVISIONS
from .rounds import objectives, opening, turns
from .rounds.initiative import INITIATIVE
from .tactics import Adventurer
from .tags import ACTIVE, AFFLICTING, AREA, D20, MELEE, RANGED, TARGETED, is_able


class Encuentros(Ruleset):
    id = "encuentros"
    unit = Unit("ft", sheet.FOOT)
    contents = (
        *conditions.CONTENTS,
        *vitality.CONTENTS,
        *terrain.CONTENTS,
        *opening.CONTENTS,
        *turns.CONTENTS,
        *economy.CONTENTS,
        *actions.CONTENTS,
    )
    turns = turns.BySides()
    revisions = REVISIONS
    tactics = Adventurer
    secret_rolls = (INITIATIVE,)
    costs = (economy.ACTION, economy.FREE)
    weapon_kinds = (MELEE, RANGED, AREA)
    weapon_figures = {
        MELEE: ("hands", "reach", "quality"),
        RANGED: ("hands", "quality"),
        AREA: ("radius", "half"),
    }
    skills = sheet.SKILLS
    objectives = objectives.NAMES_A_CELL
    clauses = ("swap OBJECT",)
    gauges = (Gauge("fatigue", "effect"), Gauge("movement", "length"))
    sheet_fields = sheet.SheetFields
    weapon_fields = sheet.WeaponFields
    option_fields = sheet.Options
    top_level_options = ("distance", "objectives")

    def has_friendly_fire(self, scene: Scene) -> bool:
        return scene.options(sheet.Options).friendly_fire

    def take_action(self, play: Play, verb: Verb, action: Action) -> None:
        actor = actor_of(action)
        if not play.forced:
            if not is_able(play, actor):
                require_able(play, verb, action)  # for the better reason, if there is one
                play.refuse("loses-its-turns", name=actor)
            turns.open_turn(play, actor)
            if not is_able(play, actor):  # felled as its turn began
                play.resolve("action", False, actor, outcome="lost")
                return
        require_able(play, verb, action)
        if verb.cost_of(play, action) == economy.ACTION:
            economy.spend_action(play, actor)
        economy.perform(play, verb, action)

    def save_check(self, scene: Scene, name: str, stat: str, kind: str | None) -> Check:
        return rolls.check_of(scene, name, stat, SAVES).plus(*rolls.resistance(scene, name, kind))

    def power_attack(self, scene: Scene, check: Check, power: Power) -> Check:
        manner = (AREA,) if power.area else (MELEE if is_touch(power) else RANGED, TARGETED)
        check = replace(check, tags=(D20, ACTIVE, ATTACK, *manner, *([AFFLICTING] if power.status else [])))
        assert check.roller and check.target
        return check.plus(*terrain.from_above(scene, check.roller, check.target))

    def succeeds(self, result: Result) -> bool:
        """An attack always hits on a natural 20, and never on a 1."""
        is_attack = ATTACK in result.check.tags
        return result.natural == 20 if is_attack and result.natural in (1, 20) else result.met

    def winner(self, scene: Scene) -> tuple[str, str] | None:
        return objectives.achieved(scene) or super().winner(scene)
