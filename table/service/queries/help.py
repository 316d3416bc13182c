"""`help`: the verbs in groups; or one verb, condition, weapon or power, in brief."""

from collections.abc import Iterator, Mapping, Sequence

from ....engine import Refused
from ....engine.content import (
    PowerForm,
    WeaponForm,
    catalogue_of,
    option_types,
    powers_of,
    sheet_types,
    short_paths,
)
from ....engine.errors import did_you_mean
from ....engine.language import (
    DISPUTES,
    OTHER_VERBS,
    QUERIES,
    REVISIONS,
    Usage,
    WrittenFigures,
    layered,
    power_names,
    usage_of,
)
from ....engine.rules import Ruleset, field_types
from ....events import Power, Weapon
from ....events.text import common_name, id_of, plain, say, spellings_of
from ....replays.narration.phrases import Told
from ...screens.pages import Page, PagesScreen
from ...texts import TEXT
from ..replies import QueryResult
from . import QueryContext

_GROUPS = {
    "fight": ("add", "give", "remove", "option", "start", "next", "achieve", "end"),
    "health": ("damage", "heal", "apply", "clear", "rest", "spend"),
    "rulings": ("force", "set", "place", "conceal", "reveal", "rename", "weapon", "power"),
    "map": ("map", "paint", "door"),
    "record": ("check", "roll", "note"),
    "revisions": (*REVISIONS, *DISPUTES),
    "queries": tuple(QUERIES),
}
"""Any other verb is one of the game's actions."""


def answer(context: QueryContext) -> QueryResult:
    manual = _Manual(context.words.rules, context.language)
    word, state = context.query.rest, context.state
    arms = {**catalogue_of(context.words.rules), **state.gear.weapons}
    powers = layered(state.powers.defined, powers_of(context.words.rules))
    pages = manual.look_up(word, arms, powers) if word else [manual.overview()]
    return QueryResult([Told("block", PagesScreen(pages))], [page._asdict() for page in pages])


class _Manual:
    def __init__(self, rules: Ruleset, language: str) -> None:
        self._rules, self._text, self._language = rules, rules.text, language
        self._verbs = [*rules.verbs, *OTHER_VERBS]
        self._conditions = [name for name, its in rules.conditions.items() if its.listed]

    def overview(self) -> Page:
        grouped = {name for names in _GROUPS.values() for name in names}
        entries = {"actions": self._sorted("verb", [name for name in self._verbs if name not in grouped])}
        entries |= {
            group: self._listed("verb", [name for name in names if name in self._verbs])
            for group, names in _GROUPS.items()
        }
        entries |= {
            "conditions": self._sorted("condition", self._conditions),
            "example": self._say("example.any"),
        }
        return self._page(self._say("topic.line"), "topic.overview", entries)

    def look_up(self, word: str, weapons: Mapping[str, Weapon], powers: Mapping[str, Power]) -> list[Page]:
        """A word may be both, as `prone` is."""
        topics = {"verb": self._verbs, "condition": self._conditions, "word": ["dice"]}
        page_of = {"verb": self._verb, "condition": self._condition, "word": self._dice}
        found = {section: id_of(self._text, section, word, ids) for section, ids in topics.items()}
        pages = [page_of[section](name) for section, name in found.items() if name]
        if name := id_of(self._text, "word", word, self._text.sections.get("glossary", {})):
            pages.append(self._page(self._listed("word", [name]), f"glossary.{name}", {}))
        if name := id_of(self._text, "weapon", word, weapons):
            pages.append(self._weapon(weapons[name]))
        pages += [self._power(powers[name]) for name in power_names(self._text, powers).exactly(word)]
        if pages:
            return pages
        known = [text for section, ids in topics.items() for text in spellings_of(self._text, section, ids)]
        raise Refused(self._text("refused.unknown-topic", word=word[:100], guess=did_you_mean(word, known)))

    def _verb(self, name: str) -> Page:
        entries = {"spellings": self._spellings("verb", name), "example": self._say(f"example.{name}")}
        entries |= dict(self._choices(name))
        return self._page(usage_of(name, self._rules).say(self._language), f"help.{name}", entries)

    def _choices(self, verb: str) -> Iterator[tuple[str, str]]:
        """What this game offers for the slots whose words cannot be guessed."""
        rules = self._rules
        if verb in ("add", "set"):
            yield "fields", self._listed("word", list(short_paths(rules, sheet_types(rules))))
        if verb in ("add", "give"):
            yield "weapons", self._sorted("weapon", list(catalogue_of(rules)))
        if verb in ("weapon", "power"):
            forms = (WeaponForm, rules.weapon_fields) if verb == "weapon" else (PowerForm, rules.power_fields)
            yield "fields", self._listed("word", [name for form in forms for name in field_types(form)])
        if verb == "option":
            yield "options", self._listed("word", list(option_types(rules)))
        if verb == "apply":
            yield "conditions", self._sorted("condition", self._conditions)

    def _condition(self, name: str) -> Page:
        title = self._title("condition", name, self._rules.conditions[name].takes)
        entries = {"spellings": self._spellings("condition", name)}
        return self._page(title, f"about.{name}", entries)

    def _weapon(self, weapon: Weapon) -> Page:
        figures = WrittenFigures(weapon, self._rules, ", ", self._rules.weapon_figures.get(weapon.kind, ()))
        return Page(self._listed("weapon", [weapon.name]), figures.say(self._language), {})

    def _power(self, power: Power) -> Page:
        figures = WrittenFigures(power, self._rules, ", ").say(self._language)
        about = self._say(f"feature.{common_name(power.name)}")
        entries = {TEXT("heading.figures").say(self._language): figures} if about and figures else {}
        return Page(self._listed("power", [power.name]), about or figures, entries)

    def _dice(self, name: str) -> Page:
        title = self._title("word", name, "FACES")
        return self._page(title, "topic.dice", {"example": self._say("example.dice")})

    def _title(self, section: str, name: str, grammar: str) -> str:
        arguments = Usage(self._text, "", grammar).say(self._language)
        return f"{self._listed(section, [name])} {arguments}".strip()

    def _page(self, title: str, key: str, entries: dict[str, str]) -> Page:
        labelled = {
            TEXT(f"heading.{name}").say(self._language): text for name, text in entries.items() if text
        }
        return Page(title, self._say(key), labelled)

    def _say(self, key: str) -> str:
        return self._text(key).say(self._language) if key in self._text else ""

    def _listed(self, section: str, names: Sequence[str]) -> str:
        return say([self._text.term(name, section) for name in names], self._language)

    def _sorted(self, section: str, names: Sequence[str]) -> str:
        return ", ".join(sorted((self._listed(section, [name]) for name in names), key=plain))

    def _spellings(self, section: str, name: str) -> str:
        """The others. English help has the Spanish too, since the games' books are in Spanish."""
        own = (each for each in self._text.spellings(section) if each.id == name)
        every = dict.fromkeys(each.text for each in own if each.language in (self._language, "es"))
        return ", ".join(text for text in every if text != self._listed(section, [name]))
