"""The game as the core sees it."""

from pathlib import Path

from ...engine import verbs
from ...engine.errors import TEXT
from ...engine.rules import acting, effects
from ...engine.rules.play import Play, actor_of
from ...engine.rules.ruleset import Ruleset
from ...engine.rules.verbs import Verb
from ...events import Action, Unit
from ...events.text import Catalogue
from ...events.vocabulary.base import Value
from . import actions, conditions, dying, economy, fighting, manoeuvres, sheet, turns
from .hooks import Rule
from .order import seat_at_count


class Cobardes(Ruleset):
    id = "cobardes"
    revision = 1
    unit = Unit("m", 100)
    text = Catalogue(__file__, "messages", TEXT)
    modules = (
        *verbs.MODULES,
        conditions,
        turns,
        *fighting.MODULES,
        *manoeuvres.MODULES,
        *actions.MODULES,
        dying,
    )
    turns = turns.ByInitiative()
    weapon_kinds = ("melee", "firearm", "bow", "explosive")
    skills = sheet.SKILLS
    stats = tuple(sheet.SAVES)
    diagonals = "alternating"
    catalogue = Path(__file__).with_name("weapons.toml")
    sheet_fields = sheet.SheetFields
    weapon_fields = sheet.WeaponFields
    option_fields = sheet.Options

    def take_action(self, play: Play, verb: Verb, action: Action) -> None:
        actor = actor_of(action)
        if not play.forced and actor != play.state.initiative.active:
            play.refuse("not-your-turn", name=actor)
        acting.require_able(play, verb, action)
        cost = verb.cost_of(play, action) or economy.FREE
        if not play.forced:
            economy.pay(play, actor, verb, cost)
        borne_before = play.effects_of_kind(actor, Rule)
        acting.carry_out(play, verb, action)
        for rule, effect in borne_before:
            if effects.current(play, effect):
                rule.acted(play, effect, cost)

    def derive(self, play: Play, name: str) -> None:
        dying.derive(play, name)

    def takes_over_field(self, play: Play, name: str, path: str, value: Value) -> bool:
        """Once it has been rolled, `initiative` is the count that the table sees."""
        if path != "initiative" or name not in play.state.initiative.counts or not isinstance(value, int):
            return False
        seat_at_count(play, name, value)
        return True
