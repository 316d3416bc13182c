"""The game as the core sees it."""

from pathlib import Path

from ...engine import verbs
from ...engine.errors import TEXT
from ...engine.rules.acting import require_able
from ...engine.rules.play import Play, actor_of
from ...engine.rules.ruleset import Ruleset
from ...engine.rules.scene import Scene
from ...engine.rules.verbs import Verb
from ...events import Action, Gauge, Unit
from ...events.text import Catalogue
from . import actions, conditions, economy, rolls, sheet, terrain, vitality
from .hooks import AREA, MELEE, RANGED, is_able
from .rounds import objectives, opening, turns


class Encuentros(Ruleset):
    id = "encuentros"
    revision = 1
    unit = Unit("ft", sheet.FOOT)
    text = Catalogue(__file__, "messages", TEXT)
    modules = (*verbs.MODULES, conditions, vitality, terrain, opening, rolls, economy, *actions.MODULES)
    turns = turns.BySides()
    weapon_kinds = (MELEE, RANGED, AREA)
    skills = sheet.SKILLS
    objectives = objectives.NAMES_A_CELL
    clauses = ("swap OBJECT",)
    gauges = (Gauge("fatigue", "effect"), Gauge("movement", "length"))
    catalogue = Path(__file__).with_name("weapons.toml")
    sheet_fields = sheet.SheetFields
    weapon_fields = sheet.WeaponFields
    option_fields = sheet.Options
    top_level_options = ("distance", "objectives")

    def opened(self, play: Play) -> None:
        opening.take_given_distance(play)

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

    def derive(self, play: Play, name: str) -> None:
        vitality.derive(play, name)
        terrain.derive(play, name)

    def resists(self, scene: Scene, name: str, amount: int, damage_type: str | None) -> int:
        return amount // 2 if rolls.resistance(scene, name, damage_type) else amount

    def winner(self, scene: Scene) -> tuple[str, str] | None:
        return objectives.achieved(scene) or super().winner(scene)
