"""The catalogues' phrases, found wherever they stand in a sentence."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ....events.text import LANGUAGES, Catalogue, plain
from ..words.conjugation import forms_of
from ..words.fillers import plurals, spoken, words_of
from .sentence import PAUSES, Mention, Sentence

GAP = "..."
_WIDEST_GAP = 5
VERB_SECTIONS = ("synonym", "vague", "manner", "approach", "pointer", "request", "verb")
_NOUN_SECTIONS = {
    **{
        name: name.removeprefix("spoken-")
        for name in ("word", "spoken-word", "condition", "spoken-condition")
    },
    **{
        name: name
        for name in ("weapon", "spoken-weapon", "kind", "ground", "numeral", "ordinal", "title", "lasting")
    },
    "filler": "cue",
}


class _Entry(NamedTuple):
    rest: tuple[str, ...]  # after its first word
    kind: str
    value: str
    language: str


def phrases_in(sentence: Sentence) -> tuple[str, list[Mention]]:
    """With the sentence's language. The other one's phrases count only where this one knows no word."""
    found = [(entry.language, mention) for entry, mention in _matches(sentence)]
    known = {each: {at for its, m in found if its == each for at in m.places} for each in LANGUAGES}
    votes = Counter({language: len(places) for language, places in known.items()})
    language = votes.most_common(1)[0][0]
    kept = (m for its, m in found if its == language or not known[language].issuperset(m.places))
    return language, list(dict.fromkeys(kept))


def _matches(sentence: Sentence) -> Iterator[tuple[_Entry, Mention]]:
    index, skipped = _index(sentence.text), _determiners(sentence.text)
    keys = [word.key for word in sentence.words]
    for at, key in enumerate(keys):
        for entry in index.get(key, ()):
            if (places := _match(keys, at + 1, entry.rest, skipped)) is not None:
                yield entry, Mention(entry.kind, entry.value, (at, *places))


def _match(keys: list[str], at: int, rest: tuple[str, ...], skipped: frozenset[str]) -> list[int] | None:
    if not rest:
        return []
    if at == len(keys) or keys[at] in PAUSES:
        return None
    if rest[0] == GAP:
        for end in range(at, min(at + _WIDEST_GAP + 1, len(keys))):
            if keys[end] in PAUSES:
                break
            if keys[end] == rest[1] and (places := _match(keys, end, rest[1:], skipped)) is not None:
                return places
        return None
    if keys[at] == rest[0] and (places := _match(keys, at + 1, rest[1:], skipped)) is not None:
        return [at, *places]
    places = _match(keys, at + 1, rest, skipped) if keys[at] in skipped else None
    return None if places is None else [at, *places]


def _determiners(text: Catalogue) -> frozenset[str]:
    return words_of(text, "filler", "article", "possessive") - words_of(text, "filler", "one")


@cache
def _index(text: Catalogue) -> dict[str, list[_Entry]]:
    index: dict[str, list[_Entry]] = {}
    for section in (*VERB_SECTIONS, *_NOUN_SECTIONS):
        for each in spoken(text, section):
            phrase = plain(each.text).replace("'s", " 's").strip()
            if section in VERB_SECTIONS:
                forms = [*forms_of(phrase, each.language)] if len(phrase) > 1 else []
            else:
                forms = [phrase, *(plurals(phrase) if section not in ("filler", "word") else ())]
            for form in dict.fromkeys(forms):
                first, *rest = form.split()
                kind = _NOUN_SECTIONS.get(section, section)
                index.setdefault(first, []).append(_Entry(tuple(rest), kind, each.id, each.language))
    return index
