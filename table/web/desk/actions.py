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


def actions_of(table: Rehearsal, name: str) -> dict[str, list[Offer]]:
    """By the id of their heading."""
    if table.state.setting.ended or not table.plays(name):
        return {}
    verbs = [verb for verb in table.rules.verbs.values() if verb.id not in _OFFERED_ELSEWHERE]
    own = [verb for verb in verbs if verb.has_actor and (table.is_masters or verb.is_seats)]
    own.sort(key=lambda verb: (verb.id != "move", table.term(verb.id, "verb")))
    usable = [power for power in powers.of(table.scene, name) if power.cost != powers.PASSIVE]
    groups = {
        "attacks": list(_attacks(table, name)),
        "powers": [_power(table, name, power) for power in usable],
        "actions": [_action(table, name, verb) for verb in own if verb.id != _ATTACK],
    }
    for offer in (offer for offers in groups.values() for offer in offers):
        offer.reason = obstacle(table, name, offer.line, offer.closing)
    return groups


def rulings_on(table: Rehearsal, name: str) -> list[Offer]:
    """The game master's verbs that begin by naming someone."""
    return [
        Offer(label, f"{label} {table.typed(name)}", help=_help(table, verb))
        for verb in table.rules.verbs.values()
        if verb.grammar.startswith("NAME") and not verb.has_actor and verb.id not in _OFFERED_ELSEWHERE
        for label in [table.term(verb.id, "verb")]
    ]


def stroll_of(table: Rehearsal, name: str) -> str | None:
    """The line that a click on a free cell ends."""
    if table.state.setting.ended or not (table.plays(name) and table.scene.grid):
        return None
    if table.state.initiative.round is None:
        return f"{table.term('place', 'verb')} {table.typed(name)}" if table.is_masters else None
    return _line(table, name, "move") if "move" in table.rules.verbs else None


def _attacks(table: Rehearsal, name: str) -> Iterator[Offer]:
    """With what the rules would choose, and then with each weapon."""
    if _ATTACK not in table.rules.verbs:
        return
    yield (plain := _action(table, name, table.rules.verbs[_ATTACK]))
    gear = table.state.gear
    for weapon in (gear.weapons[each] for each in dict.fromkeys(gear.carried[name])):
        label, figures = table.term(weapon.name, "weapon"), WrittenFigures(weapon, table.rules, ", ")
        closing = f"{table.term('with', 'word')} {label}"
        yield Offer(label, plain.line, closing, weapon.damage or "", table.say(figures))


def _power(table: Rehearsal, name: str, power: Power) -> Offer:
    label, is_ordinary = table.term(power.name, "power"), power.cost in (None, table.rules.costs[0])
    note = "" if is_ordinary else table.term(power.cost or "", "word")
    figures = table.say(WrittenFigures(power, table.rules, ", "))
    return Offer(label, f"{_line(table, name, powers.CAST)} {label}", note=note, help=figures)


def _action(table: Rehearsal, name: str, verb: Verb) -> Offer:
    return Offer(table.term(verb.id, "verb"), _line(table, name, verb.id), help=_help(table, verb))


def _line(table: Rehearsal, name: str, verb: str) -> str:
    return f"{table.typed(name)}: {table.term(verb, 'verb')}"


def _help(table: Rehearsal, verb: Verb) -> str:
    text, key = table.rules.text, f"help.{verb.id}"
    return table.say(text(key)).replace("`", "") if key in text else ""
