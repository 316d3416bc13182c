"""Refusals as a player may hear them. The rules judge the whole state, and may name any of it."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from ...events.text import Message, plain
from ..errors import Refused, refusal, reworded
from ..language.writing import Written, WrittenLine
from ..rules.conditions import UNSEEN
from ..rules.scene import Scene

_ECHOES = {"word", "text", "part"}  # the sender's own words
_AS_GIVEN = {*_ECHOES, "listed"}  # and the names in a roster
_NAMING = {"name", "names", "target", "verb", "condition", "allowed", "guard", "options", "dice", *_ECHOES}
_PLACING = {"cell", "distance"}
_AILING = {"condition", "guard"}


def public_refusal(refused: Refused, scene: Scene, plays: Collection[str] = ()) -> Refused:
    """`plays` names those whose sheets the sender may know, beside the players' sides."""
    combatants, facts = scene.state.combatants, refused.message.facts
    secrets = {
        *combatants.secret,
        *(side for side, names in combatants.sides.items() if combatants.secret.issuperset(names)),
    }
    secrets -= {*combatants.side_of} - combatants.secret
    if refused.code == "unknown-name":  # not even echoed, so a right guess is not there to be relayed
        guess = "" if secrets & {*_said(facts)} else facts["guess"]
        return reworded(refused.code, "refused.nobody-known", guess=guess)
    if refused.code == "unknown-weapon":
        return refusal("unknown-weapon", word=facts["word"], guess="")
    said = {*_said(facts)}
    if said & secrets:
        return refusal("not-possible")

    def is_other(name: object) -> bool:
        is_played = isinstance(name, str) and plain(name) in map(plain, plays)
        return name in named and not (
            is_played or scene.state.setting.lists("players", scene.side(str(name)))
        )

    named = [name for name in said if scene.is_present(name)]
    is_in_the_way = refused.code == "wall-between" or not _PLACING.isdisjoint(facts)
    if is_in_the_way and any(is_other(name) and scene.has(name, UNSEEN) for name in named):
        return refusal("not-possible")
    if not _AILING.isdisjoint(facts) and any(e.secret for n in named for e in scene.state.conditions.on(n)):
        return refusal("not-possible")
    if is_other(facts.get("name")) and facts.keys() - _NAMING - {"cell"}:
        return reworded(refused.code, "refused.not-possible")
    return refused


def refusal_naming(refused: Refused, names: Mapping[str, str]) -> Refused:
    return Refused(naming(refused.message, names)) if names else refused


def naming(fact: object, names: Mapping[str, str]) -> Any:
    """A message, or a fact of one, with the combatants that it speaks of under other names."""
    match fact:
        case str():
            return names.get(fact, fact)
        case Message():
            renamed = {key: naming(value, names) for key, value in fact.facts.items() if key not in _AS_GIVEN}
            return fact.with_facts({**fact.facts, **renamed})
        case Written() | WrittenLine():
            return fact.with_names(names)
        case list() | tuple():
            return [naming(item, names) for item in fact]
    return fact


def _said(fact: object) -> Iterator[str]:
    match fact:
        case str():
            yield fact
        case Message():
            yield from _said(fact.facts)
        case dict():
            yield from _said([value for key, value in fact.items() if key not in _ECHOES])
        case list() | tuple():
            for item in fact:
                yield from _said(item)
