"""A stat block's plain attacks, as weapons: a bonus, a reach or range, and typed damage.

This is for the games that have no reader of stat blocks, and for a block in which theirs finds no weapon.
"""

import re

from ...events import Weapon
from ...events.text import owned
from ..content.weapons import read_weapon
from ..rules.ruleset import Ruleset
from .raw import Attack, Doubt, clipped

HEADER = "Actions"

_ATTACK = re.compile(
    r"""^(?P<name>[^.\n]{1,80})[.:]\ (?P<kind>
        (?:Melee|Ranged)[a-z ]{1,30}Attack(?:\ Roll)?
        | (?:Tirada\ de\ )?Ataque[a-z ]{1,30}(?:cuerpo|distancia)[a-z ]{0,30}
    ):\ ?(?P<figures>.{1,4000})""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_MELEE = re.compile("melee|cuerpo", re.IGNORECASE)
_BONUS = re.compile(r"([-+−][0-9]{1,3})[a-z ]{0,20}(?P<aside>\([^)]{1,200}\))?,")
_TYPE = r"(?:de daño (?:de |por )?|(?=\w{1,20} damage))(\w{1,20})(?: damage)?"
_DAMAGE = rf"([0-9]{{1,4}})(?: ?\(([-+−–0-9d ]{{1,30}})\))? {_TYPE}"
_HIT = re.compile(rf"\b{_DAMAGE}(?: (?:plus|más) {_DAMAGE})?\.?")
_LENGTH = r"[0-9]{1,4}(?:[.,][0-9]{1,2})?"
_DISTANCE = re.compile(rf"\b(reach|range|alcance|o) ({_LENGTH})(/{_LENGTH})? ?(m)?")
_SEVERAL = re.compile(r"targets|creatures|objetivos|criaturas")
_ASIDE = re.compile(r" ?\(.*")


def attacks_in(text: str) -> tuple[list[Attack], list[Doubt]]:
    """From a line each, in the fifth edition's wording of 2014 or 2024. Whatever else one says is doubted."""
    attacks, doubts = [], []
    for found in _ATTACK.finditer(text):
        name, said, is_melee = found["name"], found["figures"].rstrip(), bool(_MELEE.search(found["kind"]))
        if not ((bonus := _BONUS.match(said)) and (hit := _HIT.search(said, bonus.end()))):
            doubts.append(Doubt(name, "unknown", HEADER))
            continue
        average, dice, kind, more_average, more_dice, more_kind = hit.groups()
        more = more_dice or more_average
        damage = (dice or average) + (f" + {_whole(more)}[{more_kind}]" if more else "")
        aim = said[bonus.end() : hit.start()]
        figures = {"to_hit": bonus[1], "damage": damage, "type": kind, **_distances(aim, is_melee)}
        attacks.append(Attack(name, is_melee, figures))
        if bonus["aside"] or "(" in name or _SEVERAL.search(aim) or hit.end() < len(said):
            doubts.append(Doubt(name, "partial", HEADER))
    return attacks, doubts


def _distances(aim: str, is_melee: bool) -> dict[str, str]:
    """Spanish has one word for both, so there a melee weapon's range is told by its second, long figure."""
    return {
        "range" if word == "range" or long or not is_melee else "reach": f"{length} {metres or 'ft'}"
        for word, length, long, metres in _DISTANCE.findall(aim)
    }


def _whole(dice: str) -> str:
    return dice if dice.isalnum() else f"({dice})"


def weapon_name(attack: Attack, bearer: str) -> str:
    """A fight has one weapon of a name, and a wolf's bite is not a bear's."""
    return owned(clipped(_ASIDE.sub("", attack.name)), clipped(bearer))


def weapon_for(name: str, attack: Attack, rules: Ruleset) -> Weapon:
    """Raises ValidationError."""
    kind = "melee" if attack.is_melee else "bow" if "bow" in rules.weapon_kinds else "ranged"
    return read_weapon(name, {"kind": kind, **attack.figures}, rules)
