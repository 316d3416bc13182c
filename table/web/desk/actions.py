"""What a combatant could do now, and what the game master could do to it, from the game's own verbs."""

from collections.abc import Iterator

from msgspec import Struct

from ....engine.language import WrittenFigures
from ....engine.rules import Verb, powers
from ....events import Power
from .obstacles import obstacle
from .rehearsal import Rehearsal

_ATTACK = "attack"
_OFFERED_ELSEWHERE = (powers.CAST, "next", "damage", "heal", "clear", "set", "rename")


class Offer(Struct, omit_defaults=True):
    """The beginning of a line."""

    label: str
    line: str
    closing: str = ""  # comes after its arguments
    note: str = ""  # its cost, or its dice
    help: str = ""
    reason: str | None = None  # why it cannot be done


def actions_of(rehearsal: Rehearsal, name: str) -> dict[str, list[Offer]]:
    """By the id of their heading."""
    if rehearsal.state.setting.ended or not rehearsal.plays(name):
        return {}
    verbs = [verb for verb in rehearsal.rules.verbs.values() if verb.id not in _OFFERED_ELSEWHERE]
    own = [verb for verb in verbs if verb.has_actor and (rehearsal.is_masters or verb.is_seats)]
    own.sort(key=lambda verb: (verb.id != "move", rehearsal.term(verb.id, "verb")))
    usable = [power for power in powers.of(rehearsal.scene, name) if power.cost != powers.PASSIVE]
    groups = {
        "attacks": list(_attacks(rehearsal, name)),
        "powers": [_power(rehearsal, name, power) for power in usable],
        "actions": [_action(rehearsal, name, verb) for verb in own if verb.id != _ATTACK],
    }
    for offer in (offer for offers in groups.values() for offer in offers):
        offer.reason = obstacle(rehearsal, name, offer.line, offer.closing)
    return groups


def rulings_on(rehearsal: Rehearsal, name: str) -> list[Offer]:
    """The game master's verbs that begin by naming someone."""
    return [
        Offer(label, f"{label} {rehearsal.typed(name)}", help=_help(rehearsal, verb))
        for verb in rehearsal.rules.verbs.values()
        if verb.grammar.startswith("NAME") and not verb.has_actor and verb.id not in _OFFERED_ELSEWHERE
        for label in [rehearsal.term(verb.id, "verb")]
    ]


def stroll_of(rehearsal: Rehearsal, name: str) -> str | None:
    """The line that a click on a free cell ends."""
    if rehearsal.state.setting.ended or not (rehearsal.plays(name) and rehearsal.scene.grid):
        return None
    if rehearsal.state.initiative.round is None:
        return f"{rehearsal.term('place', 'verb')} {rehearsal.typed(name)}" if rehearsal.is_masters else None
    return _line(rehearsal, name, "move") if "move" in rehearsal.rules.verbs else None


def _attacks(rehearsal: Rehearsal, name: str) -> Iterator[Offer]:
    """With what the rules would choose, and then with each weapon."""
    if _ATTACK not in rehearsal.rules.verbs:
        return
    yield (plain := _action(rehearsal, name, rehearsal.rules.verbs[_ATTACK]))
    gear = rehearsal.state.gear
    for weapon in (gear.weapons[each] for each in dict.fromkeys(gear.carried[name])):
        label = rehearsal.say(rehearsal.words.weapon(weapon.name))
        figures = WrittenFigures(weapon, rehearsal.rules, ", ")
        closing = f"{rehearsal.term('with', 'word')} {rehearsal.term(weapon.name, 'weapon')}"
        yield Offer(label, plain.line, closing, weapon.damage or "", rehearsal.say(figures))


def _power(rehearsal: Rehearsal, name: str, power: Power) -> Offer:
    label, is_ordinary = rehearsal.term(power.name, "power"), power.cost in (None, rehearsal.rules.costs[0])
    note = "" if is_ordinary else rehearsal.term(power.cost or "", "word")
    figures = rehearsal.say(WrittenFigures(power, rehearsal.rules, ", "))
    return Offer(label, f"{_line(rehearsal, name, powers.CAST)} {label}", note=note, help=figures)


def _action(rehearsal: Rehearsal, name: str, verb: Verb) -> Offer:
    return Offer(
        rehearsal.term(verb.id, "verb"), _line(rehearsal, name, verb.id), help=_help(rehearsal, verb)
    )


def _line(rehearsal: Rehearsal, name: str, verb: str) -> str:
    return f"{rehearsal.typed(name)}: {rehearsal.term(verb, 'verb')}"


def _help(rehearsal: Rehearsal, verb: Verb) -> str:
    text, key = rehearsal.rules.text, f"help.{verb.id}"
    return rehearsal.say(text(key)).replace("`", "") if key in text else ""
