"""The game as the core sees it."""

from ...engine.rules import Play, Ruleset, Verb, acting, actor_of
from ...events import Action, Unit
from . import actions, conditions, dying, economy, fighting, manoeuvres, sheet, turns
from .tactics import Gunfighter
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
    tactics = Gunfighter
    secret_rolls = (INITIATIVE,)

    weapon_kinds = ("melee", "firearm", "bow", "explosive")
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
