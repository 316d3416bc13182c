"""Actors of Foundry VTT's dnd5e system, as its Export Data saves them."""

import html
import re

from ....errors import TEXT
from ....rules.fields import ABILITIES
from ...raw import Doubt, RawRoster
from ..file import RosterFile
from ..objects import Creature, creatures_in, tabulate
from .actor import Actor, Part
from .totals import armour_class, full_health, trained
from .weapons import attacks_of

_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_SKILLS = {
    "acr": "acrobatics", "ani": "animal handling", "arc": "arcana", "ath": "athletics", "dec": "deception",
    "his": "history", "ins": "insight", "inv": "investigation", "itm": "intimidation", "med": "medicine",
    "nat": "nature", "per": "persuasion", "prc": "perception", "prf": "performance", "rel": "religion",
    "slt": "sleight of hand", "ste": "stealth", "sur": "survival",
}  # fmt: skip
_TAG = re.compile(r"<[^<>]*>")


def read(file: RosterFile) -> RawRoster | None:
    found = creatures_in(file.data, file.path)
    documents = [Part(each) for each in found if "items" in each or "flags" in each]
    documents = [each for each in documents if each["type"] and each.system.is_table]
    if not documents:
        return None
    actors = [each for each in documents if each.system["abilities.str"] and each.system["traits.size"].text]
    if not actors:
        raise file.seems("foundry")
    roster = tabulate((_creature(Actor(each)) for each in actors), file.path)
    return roster._replace(notes=[TEXT("roster.derived")])


def _creature(actor: Actor) -> Creature:
    system, health, traits = actor.system, actor.system["attributes.hp"], actor.system["traits"]
    skills = {name: system["skills"][key] for key, name in _SKILLS.items()}
    fields = {
        "name": actor.document["name"].text,
        "player": actor.document["type"].text == "character",
        "current hp": health["value"].text,
        "max hp": health["max"].text or full_health(actor),
        "temp hp": health["temp"].text,
        "ac": armour_class(actor),
        "speed": _speeds(actor),
        "size": _SIZES.get(traits["size"].text, traits["size"].text),
        "initiative": actor.modifier("dex") + actor.number(system["attributes.init.bonus"]),
        "abilities": {name: system[f"abilities.{name}.value"].text for name in ABILITIES},
        "saves": {name: trained(actor, name, system[f"abilities.{name}.proficient"]) for name in ABILITIES},
        "skills": {name: trained(actor, its["ability"].text, its["value"]) for name, its in skills.items()},
        "resistances": _damage_types(actor, traits["dr"]),
        "vulnerabilities": _damage_types(actor, traits["dv"]),
        "immunities": _damage_types(actor, traits["di"]),
        "items": [{"name": each["name"].text, "text": _description(each)} for each in actor.items],
    }
    return Creature(fields, attacks_of(actor), [*actor.doubts, *_effects(actor)])


def _speeds(actor: Actor) -> list[str]:
    """Its own, or else its race's."""
    own, races = actor.system["attributes.movement"], actor.of_type("race")
    sources = [own, *(race.system["movement"] for race in races)]
    unit = next((each["units"].text for each in sources if each["units"]), "ft")
    return [
        f"{gait} {length} {unit}"
        for gait in ("walk", "fly", "swim", "climb", "burrow")
        if (length := next((each[gait].text for each in sources if each[gait].text), ""))
    ]


def _damage_types(actor: Actor, trait: Part) -> list[str]:
    if bypasses := [each.text for each in trait["bypasses"].members]:
        actor.doubts.append(Doubt(", ".join(bypasses), "formula", f"traits.{trait.path}.bypasses"))
    return [each.text for each in (*trait["value"].members, trait["custom"])]


def _effects(actor: Actor) -> list[Doubt]:
    """An active effect can change any figure in any way."""
    passed_on = [its for item in actor.items for its in item["effects"].members if its["transfer"]]
    return [
        Doubt((each["name"] or each["label"]).text, "formula", "effects")
        for each in (*actor.document["effects"].members, *passed_on)
        if not each["disabled"]
    ]


def _description(item: Part) -> str:
    return " ".join(html.unescape(_TAG.sub(" ", item.system["description.value"].text)).split())
