"""The game as the core sees it."""

from collections.abc import Collection, Mapping

from ...engine.rules import (
    Check,
    Play,
    Ruleset,
    Scene,
    StatBlockReader,
    Verb,
    carry_out,
    powers,
    require_able,
)
from ...events import Action, Effect, Gauge, Power, Unit, Weapon
from . import (
    concentration,
    conditions,
    economy,
    features,
    grants,
    reactions,
    resources,
    rolls,
    sheet,
    speed,
    traits,
    turns,
    vitality,
)
from .actions import (
    attack,
    grappling,
    helping,
    masteries,
    moving,
    opportunity,
    readiness,
    resting,
    riding,
    skills,
    stealth,
)
from .magic import answers, casting, holds, marks, ongoing, slots, smites, triggers, zones
from .power_fields import PowerFields, is_by_hand, traits_of
from .tactics.turn import FifthTactics
from .tags import ACTION, BONUS, FREE, INITIATIVE, LEGENDARY, MAGICAL, MELEE, RANGED, REACTION

_MODULES = (
    *(conditions, vitality, concentration, turns, economy, grants, reactions, resources, speed),
    *(
        attack,
        masteries,
        opportunity,
        grappling,
        moving,
        riding,
        stealth,
        helping,
        skills,
        readiness,
        resting,
    ),
    *(casting, ongoing, smites, slots, holds, marks, triggers, answers, zones, features, traits),
)


class Fifth(Ruleset):
    id = "5e"
    unit = Unit("ft", sheet.FOOT)
    turns = turns.ByInitiative()
    contents = tuple(each for module in _MODULES for each in module.CONTENTS)
    tactics = FifthTactics
    secret_rolls = (INITIATIVE,)
    costs = (ACTION, BONUS, REACTION, LEGENDARY, FREE, powers.PASSIVE)
    weapon_kinds = (MELEE, RANGED)
    weapon_figures = {MELEE: ("hands", "reach"), RANGED: ("hands",)}
    skills = sheet.SKILLS
    gauges = (Gauge("exhaustion", "effect"), Gauge("movement", "length"))
    footprints = True
    everyday_conditions = tuple(each.id for each in conditions.EVERYDAY)
    everyday_fields = ("abilities", "level", "attacks", "spellcasting", "slots", "spells", "features")
    rounds_a_minute = 10
    least_health = 0
    ability_scores = (1, 30)
    improvises_powers = True

    sheet_fields = sheet.SheetFields
    weapon_fields = sheet.WeaponFields
    power_fields = PowerFields
    option_fields = sheet.Options

    def attacks_left(self, scene: Scene, name: str) -> int:
        return grants.attacks_left(scene, name)

    def stat_blocks(self, weapons: Mapping[str, Weapon], powers: Mapping[str, Power]) -> StatBlockReader:
        from .statblocks import Reader  # slow to load, and most fights have no roster

        return Reader(self, weapons, powers)

    def take_action(self, play: Play, verb: Verb, action: Action) -> None:
        require_able(play, verb, action)
        action = economy.with_weapon(play, action)
        carry_out(play, verb, action if play.forced else economy.pay(play, verb, action))

    def save_check(self, scene: Scene, name: str, stat: str, kind: str | None) -> Check:
        return rolls.save_of(scene, name, stat)

    def belongs_in(self, field: str, power: Power) -> bool:
        return (field == "spells") == (traits_of(power).level is not None)

    def is_cast(self, power: Power) -> bool:
        return traits_of(power).level is not None or is_by_hand(power)

    def save_tags(self, effect: Effect) -> Collection[str]:
        return (MAGICAL,) if holds.hold_of(effect).magical else ()
