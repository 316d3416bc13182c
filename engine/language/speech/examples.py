"""A line that would work, for a refusal to show."""

from collections.abc import Iterator, Mapping

from ....events.text import Message, say
from ...errors import Refused
from ...rules.gear import UNARMED
from ...rules.verbs import HOSTILE
from ..actions import read_action
from ..grammar import Group, Piece, compile_grammar
from ..reader import Reader
from ..scope import Scope
from ..writing import Written


def with_example(
    refused: Refused,
    verb: str | None,
    speaker: str | None,
    scope: Scope,
    said: Mapping[str, str] | None = None,
) -> Refused:
    """It goes into a fact that the message has already, so a game's own wording needs no place for it."""
    message, rules = refused.message, scope.rules
    fact = next((name for name in ("usage", "guess") if name in message.facts), None)
    blows = (name for name, its in rules.verbs.items() if HOSTILE in its.tags and its.grammar == "NAME")
    verb = verb or next(blows, None)
    if not (
        fact
        and verb
        and isinstance(message, Message)
        and (line := _example(verb, speaker, scope, said or {}))
    ):
        return refused
    longer = rules.text(f"phrase.after-{fact}", before=message.facts[fact], line=line)
    return Refused(message.with_facts({**message.facts, fact: longer}))


def someone(scope: Scope) -> object:
    """A name for a sample line: whose turn it is, unless that is a secret."""
    known, active = _known(scope), scope.state.initiative.active
    return active if active in known else next(iter(known), scope.rules.text("slot.NAME"))


def _known(scope: Scope) -> list[str]:
    return [name for name in scope.names.all if name not in scope.state.combatants.secret]


def _example(verb: str, speaker: str | None, scope: Scope, said: Mapping[str, str]) -> Written | None:
    """The least that the grammar asks for. It is read before it is shown."""
    side_of, rules = scope.state.combatants.side_of, scope.rules
    actor = speaker or scope.state.initiative.active or next(iter(side_of), None)
    others = [name for name in _known(scope) if name != actor] or _known(scope)
    others.sort(key=lambda name: side_of[name] == side_of.get(actor or ""))
    carried = () if scope.hides_secrets else scope.state.gear.carried.get(actor or "", ())
    weapon = next(iter([*carried, *scope.pool.weapons]), UNARMED)
    own = scope.state.powers.of.get(actor or "", ())
    listed = (name for name, its in rules.conditions.items() if its.listed and not its.takes)
    samples = {
        **{slot: say(rules.text(f"sample.{slot}"), "en") for slot in rules.text.sections["sample"]},
        **dict.fromkeys(("NAME", "NAMES", "CROWD"), others[0] if others else ""),
        **dict.fromkeys(("WEAPON", "GIFT"), weapon),
        "SIDE": side_of[others[0]] if others else "",
        **dict.fromkeys(("STATUS", "AFFLICTION"), [*listed][-1]),
        "POWER": next(iter(() if scope.hides_secrets else (*own, *scope.powers)), ""),
        **said,
    }
    for words in _wordings((compile_grammar(rules.verbs[verb].grammar),), samples):
        if samples["CELL"] in words and not scope.state.terrain.layout:  # it would be read as a length
            continue
        try:
            return Written(read_action(Reader(" ".join([verb, *words]), scope), actor), rules)
        except Refused:
            continue
    return None


def _wordings(pieces: tuple[Piece, ...], samples: dict[str, str]) -> Iterator[list[str]]:
    if not pieces:
        yield []
        return
    first, rest = pieces[0], pieces[1:]
    if not isinstance(first, Group):
        if first in samples or not first.isupper():
            yield from ([samples.get(first, first), *others] for others in _wordings(rest, samples))
        return
    for choice in first.choices if first.bracket == "(" else [()]:
        yield from _wordings((*choice, *rest), samples)
