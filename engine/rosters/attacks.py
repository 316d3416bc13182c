"""A stat block's plain attacks, as weapons: a bonus, a reach or range, and typed damage."""

import re

from ...events import Weapon
from ..content.weapons import read_weapon
from ..rules.ruleset import Ruleset
from .raw import Attack, Doubt, clipped

HEADER = "Actions"

_DAMAGE = r"([0-9]{1,4})(?: ?\(([-+−–0-9d ]{1,30})\))? (\w{1,20}) damage"
_ATTACK = re.compile(
    r"""^(?P<name>[^.\n]{1,80})\.\ (?P<kind>Melee|Ranged)[a-z ]{1,30}Attack(?:\ Roll)?:\ ?
    (?P<bonus>[-+−][0-9]{1,3})(?:\ to\ hit)?(?P<aside>\ \([^)\n]{1,200}\))?,(?P<rest>.{1,4000})""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_HIT = re.compile(rf"\b{_DAMAGE}(?: plus {_DAMAGE})?\.?")
_DISTANCE = re.compile(r"(reach|range) ([0-9]{1,4})")
_ASIDE = re.compile(r" ?\(.*")


def attacks_in(text: str) -> tuple[list[Attack], list[Doubt]]:
    """From a line each, in the fifth edition's wording of 2014 or 2024. Whatever else one says is doubted."""
    attacks, doubts = [], []
    for found in _ATTACK.finditer(text):
        name, rest = found["name"], found["rest"].rstrip()
        if not (hit := _HIT.search(rest)):
            doubts.append(Doubt(name, "unknown", HEADER))
            continue
        average, dice, kind, more_average, more_dice, more_kind = hit.groups()
        more = more_dice or more_average
        damage = (dice or average) + (f" + {_whole(more)}[{more_kind}]" if more else "")
        distances = {field: f"{feet} ft" for field, feet in _DISTANCE.findall(rest[: hit.start()])}
        figures = {"to_hit": found["bonus"], "damage": damage, "type": kind, **distances}
        attacks.append(Attack(name, found["kind"].lower() == "melee", figures))
        if found["aside"] or "(" in name or hit.end() < len(rest):
            doubts.append(Doubt(name, "partial", HEADER))
    return attacks, doubts


def _whole(dice: str) -> str:
    return dice if dice.isalnum() else f"({dice})"


def weapon_name(attack: Attack, bearer: str) -> str:
    """A fight has one weapon of a name, and a wolf's bite is not a bear's."""
    return f"{clipped(_ASIDE.sub('', attack.name))} ({clipped(_ASIDE.sub('', bearer) or bearer)})"


def weapon_for(name: str, attack: Attack, rules: Ruleset) -> Weapon:
    """Raises ValidationError."""
    kind = "melee" if attack.is_melee else "bow" if "bow" in rules.weapon_kinds else "ranged"
    return read_weapon(name, {"kind": kind, **attack.figures}, rules)
