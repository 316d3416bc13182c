"""The game as the core sees it."""

from ...engine.rules import Play, Ruleset, Scene, Verb, actor_of, require_able
from ...events import Action, Gauge, Unit
from . import actions, conditions, economy, rolls, sheet, terrain, vitality
from .rounds import objectives, opening, turns
from .rounds.initiative import INITIATIVE
from .tactics import Adventurer
from .tags import AREA, MELEE, RANGED, is_able


class Encuentros(Ruleset):
    id = "encuentros"
    unit = Unit("ft", sheet.FOOT)
    contents = (
        *conditions.CONTENTS,
        *vitality.CONTENTS,
        *terrain.CONTENTS,
        *opening.CONTENTS,
        *turns.CONTENTS,
        *rolls.CONTENTS,
        *economy.CONTENTS,
        *actions.CONTENTS,
    )
    turns = turns.BySides()
    tactics = Adventurer
    secret_rolls = (INITIATIVE,)
    weapon_kinds = (MELEE, RANGED, AREA)
    skills = sheet.SKILLS
    objectives = objectives.NAMES_A_CELL
    clauses = ("swap OBJECT",)
    gauges = (Gauge("fatigue", "effect"), Gauge("movement", "length"))
    sheet_fields = sheet.SheetFields
    weapon_fields = sheet.WeaponFields
    option_fields = sheet.Options
    top_level_options = ("distance", "objectives")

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
        if verb.cost == economy.ACTION:
            economy.spend_action(play, actor)
        economy.perform(play, verb, action)

    def winner(self, scene: Scene) -> tuple[str, str] | None:
        return objectives.achieved(scene) or super().winner(scene)
