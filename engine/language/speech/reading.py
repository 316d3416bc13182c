"""One verb's reading of a clause, while its arguments are being found."""

from collections.abc import Iterator

from ....events.text import Phrase
from ...errors import Refused
from ...rules.verbs import Verb
from ..grammar import Usage
from ..scope import Scope
from ..words.tokens import without_quotes
from .clause import Clause
from .roles import Context, Party, parties_of
from .sentence import Mention
from .templates import Template


def quoted(names: tuple[str, ...]) -> str:
    return ", ".join(f'"{without_quotes(name)}"' for name in names)


class Reading:
    def __init__(self, clause: Clause, mention: Mention, context: Context) -> None:
        self.clause, self.sentence, self.mention, self.context = clause, clause.sentence, mention, context
        self.scope: Scope = clause.sentence.scope
        self.templates = [Template(mention.value)]  # with those of other words for the same verb
        self.verb: Verb = self.scope.rules.verbs[self.templates[0].verb]
        self.actors: tuple[str, ...] = ()
        self.named: tuple[str, ...] = ()  # those whom its slots have taken
        self.filled: set[str] = set()  # the slots for which something was found
        self.remarks: list[Phrase] = []

    @property
    def actor(self) -> str | None:
        return self.actors[0] if self.actors else self.scope.actor or self.scope.state.initiative.active

    @property
    def given(self) -> list[str]:
        """The words that its templates supply."""
        return [word for template in self.templates for word in template.words]

    def take(self, *kinds: str) -> str | None:
        """The first free mention of the first kind that has one."""
        for kind in kinds:
            for mention in self.clause.free(kind):
                self.clause.take(mention)
                return mention.value
        return None

    def take_word(self, *ids: str) -> str | None:
        for mention in self.clause.free("word"):
            if mention.value in ids and not self.sentence.is_particle(mention):
                self.clause.take(mention)
                return mention.value
        return None

    def take_cue(self, *ids: str) -> str | None:
        if cue := self.clause.cue(*ids):
            self.clause.take(cue)
        return cue.value if cue else None

    def parties(self) -> Iterator[Party]:
        return (party for party in parties_of(self.clause) if not self.clause.is_set_aside(party.first))

    def take_party(self, party: Party) -> tuple[str, ...]:
        """Raises Refused if a name in it could be several people's."""
        for person in party.people:
            if person.kind == "someone":
                word = self.sentence.said(person.first, person.last)
                raise self.refusal("ambiguous-name", word=word, candidates=person.names[:12])
        self.clause.take(*party.people)
        return party.names

    def refusal(self, code: str, **facts: object) -> Refused:
        return Refused(self.sentence.text(f"refused.{code}", **facts))

    def misfit(self, first: int, last: int) -> Refused:
        usage = Usage(self.sentence.text, self.verb.id, self.verb.grammar)
        return self.refusal("not-understood", word=self.sentence.said(first, last), guess="", usage=usage)

    def unknown_name(self, at: int) -> Refused:
        return self.scope.unknown_name(self.sentence.said(at, at))
