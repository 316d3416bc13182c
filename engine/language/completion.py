"""What could be typed next. The real parser reads the line up to the word in hand, and says what it wants."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ...events.text import say
from ..errors import Refused
from ..rules.conditions import DOWN
from ..rules.ruleset import Ruleset
from ..rules.scene import Scene
from ..rules.verbs import HOSTILE
from .commands import Command, Correct, Query
from .grammar import Usage
from .parser import OTHER_VERBS, QUERIES, read_command
from .reader import Reader, Want
from .scope import Scope
from .words.names import Names, name_key

_WORD_START = re.compile(r"(?<![^\s,:])(?:[^\s,:]|$)")
_MOST_WORDS = 6  # of a name that is half typed
_CORRECTIONS = ("amend", "insert", "strike")
_FOR_SEATS = ("state", "sheet", "log", "explain", "help", "dispute", "undo")
_OPENING_VERBS = ("add", "start")


class Completion(NamedTuple):
    """`text` takes the place of the line from offset `start` on."""

    text: str
    start: int
    hint: str = ""


class _Offer(NamedTuple):
    text: str
    hint: str = ""
    aliases: Sequence[str] = ()  # its other spellings, in either language


def complete(text: str, scope: Scope, language: str) -> list[Completion]:
    """For a line typed as far as `text`, the likeliest first."""
    completer = _Completer(scope, language)
    found: dict[str, Completion] = {}
    for start in [word.start() for word in _WORD_START.finditer(text)][-_MOST_WORDS:]:
        for offer in _fitting(list(completer.after(text[:start])), text[start:]):
            found.setdefault(offer.text, Completion(offer.text, start, offer.hint))
    return list(found.values())


def usage_of(verb: str, rules: Ruleset) -> Usage:
    return Usage(rules.text, verb, OTHER_VERBS[verb] if verb in OTHER_VERBS else rules.verbs[verb].grammar)


def _fitting(offers: list[_Offer], typed: str) -> list[_Offer]:
    """Those that begin so. Failing that: by another spelling, as `b2`, or by a later word."""
    key = name_key(typed) + (" " if typed[-1:].isspace() else "")
    if begun := [offer for offer in offers if name_key(offer.text).startswith(key)]:
        return begun
    respelled = [
        offer._replace(text=alias)
        for offer in offers
        for alias in [alias for alias in offer.aliases if name_key(alias).startswith(key)][:1]
    ]
    if respelled or key.endswith(" "):
        return respelled
    short = Names([offer.text for offer in offers]).beginning(typed)
    is_word = key[:1].isalpha()
    return [o for o in offers if o.text in short or (is_word and f" {key}" in name_key(o.text))]


class _Completer:
    def __init__(self, scope: Scope, language: str) -> None:
        self._scope, self._language = scope, language
        self._state, self._rules, self._text = scope.state, scope.rules, scope.rules.text
        self._scene = Scene(scope.state, scope.rules)

    def after(self, head: str, only: Collection[str] | None = None) -> Iterator[_Offer]:
        """All that may follow some whole words. In a line within a line, `only` has the verbs allowed."""
        if not head.strip():
            yield from self._first_words(only)
            return
        try:
            reader = Reader(head, self._scope)
        except Refused:
            return
        command = _read(reader)
        verb = self._rules.verbs.get(reader.fields.get("verb", ""))
        if reader.line != head.strip() or (verb and not self._may_say(verb.id)):
            return
        wants = reader.wants if reader.furthest == len(reader.tokens) else []
        slots = {want.slot for want in wants if not want.section}
        kind = command.kind if isinstance(command, Query | Correct) else None
        inner = reader.fields.get("text") or ""
        if kind == "help":
            yield from () if inner else self._topics()
        elif kind == "sheet":
            yield from () if inner else map(self._combatant, self._scope.names.all)
        elif kind == "whatif" or "CORRECTION" in slots:
            yield from self.after(inner, _CORRECTIONS)
        elif kind in ("odds", "amend", "insert") or "LINE" in slots:
            yield from self.after(inner, [*self._rules.verbs, "force"])
        elif not wants and verb and self._language == "es" and head.rstrip().endswith(" a"):
            yield from self.after(head.rstrip().removesuffix("a"))  # "atacar a Jones"
        else:
            yield from self._wanted(wants, reader)

    def _first_words(self, only: Collection[str] | None) -> Iterator[_Offer]:
        if asked := self._state.pending.question:
            is_hidden = asked.secret and self._scope.hides_secrets
            yield from (self._term(option, "word") for option in (() if only or is_hidden else asked.options))
            only = only or [verb for verb in OTHER_VERBS if verb not in ("redo", "force")]
        yield from self._verbs(only or [*self._rules.verbs, *OTHER_VERBS])
        if only is None or "force" in only:
            yield from (self._combatant(name, ":") for name in self._scope.names.all)

    def _wanted(self, wants: list[Want], reader: Reader) -> Iterator[_Offer]:
        actor = reader.fields.get("actor")
        yield from self._verbs([name for want in wants if want.section == "verb" for name in want.options])
        for want in sorted(wants, key=lambda want: want.slot is None):  # keywords last
            if want.slot == "NAME":
                names = self._ranked(want.options, reader.fields.get("verb", ""), actor)
                yield from map(self._combatant, names)
            elif want.slot == "WEAPON":
                yield from map(self._weapon, want.options if actor else self._scope.weapons)
            elif want.section != "verb":
                yield from (self._term(option, want.section or "") for option in want.options)

    def _verbs(self, names: Collection[str]) -> list[_Offer]:
        """Those that have a one-letter spelling lead, as the commonest, and then the game's actions."""
        verbs, started = self._rules.verbs, self._state.initiative.round is not None
        actions = {name for name in names if name in verbs and verbs[name].cost}
        out_of_place = {"start"} if started else {"next", *actions}
        common = {each.id for each in self._text.spellings("verb") if re.fullmatch("[a-z]", each.text)}
        leading = common if started else _OPENING_VERBS
        fitting = [name for name in names if name not in out_of_place and self._may_say(name)]
        return [self._verb(n) for n in sorted(fitting, key=lambda n: (n not in leading, n not in actions))]

    def _may_say(self, name: str) -> bool:
        verb = self._rules.verbs.get(name)
        if self._scope.is_seats:
            return verb.is_seats if verb else name in _FOR_SEATS
        return not self._scope.hides_secrets or (verb.is_players if verb else name in (*QUERIES, "dispute"))

    def _topics(self) -> Iterator[_Offer]:
        yield from map(self._verb, [*self._rules.verbs, *OTHER_VERBS])
        yield from (
            self._term(name, "condition") for name, its in self._rules.conditions.items() if its.listed
        )
        if not self._scope.hides_secrets:
            yield from map(self._weapon, self._scope.weapons)
            yield from map(_Offer, self._state.powers.defined)

    def _ranked(self, names: Collection[str], verb: str, actor: str | None) -> list[str]:
        """For a blow, the nearest enemies who stand; for healing, the hurt; otherwise those who stand."""
        scene, actor = self._scene, actor or self._state.initiative.active
        if self._scope.hides_secrets:
            return list(names)
        if verb == "heal":
            return sorted(names, key=lambda name: -self._state.health.damage_taken[name])
        is_blow = verb == "damage" or (verb in self._rules.verbs and HOSTILE in self._rules.verbs[verb].tags)
        if not (is_blow and actor and scene.is_present(actor)):
            return sorted(names, key=lambda name: (name == actor, scene.has(name, DOWN)))

        def rank(name: str) -> tuple[bool, bool, bool, int]:
            distance = scene.distance(actor, name)
            return name == actor, not scene.are_enemies(actor, name), scene.has(name, DOWN), distance

        return sorted(names, key=rank)

    def _combatant(self, name: str, mark: str = "") -> _Offer:
        """By its new name, if the sender may use that one."""
        new = self._state.combatants.name_of(name)
        shown = new if name in self._scope.names.exactly(new) else name
        return _Offer(shown + mark, self._about(name), [name + mark])

    def _about(self, name: str) -> str:
        side, hp = self._state.combatants.side_of[name], self._state.health.hp[name]
        if hp is None or self._scope.hides_secrets:
            return side
        return f"{side} {hp}/{self._state.combatants.sheets[name].max_hp}"

    def _verb(self, name: str) -> _Offer:
        offer = self._term(name, "verb")
        usage = usage_of(name, self._rules).say(self._language)
        return offer._replace(hint=usage.removeprefix(offer.text).strip())

    def _weapon(self, name: str) -> _Offer:
        weapon = self._scope.weapons.get(name)
        return self._term(name, "weapon")._replace(hint=(weapon.damage or "") if weapon else "")

    def _term(self, name: str, section: str) -> _Offer:
        spellings = self._text.sections.get(section, {}).get(name, {})
        aliases = "|".join([spellings.get(self._language, name), *spellings.values()]).split("|")
        return _Offer(say(self._text.term(name, section), self._language), aliases=aliases)


def _read(reader: Reader) -> Command | None:
    try:
        return read_command(reader)
    except Refused:
        return None
