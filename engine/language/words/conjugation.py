"""The forms in which a verb is spoken, without accents. Too many do no harm: nobody types the wrong ones."""

import re
from collections.abc import Iterator

_INFINITIVE = re.compile(r"(.+)([aei]r)(se)?")
_ENDINGS = {
    "ar": ("a", "an", "as", "o", "amos", "aron", "ando", "ad"),
    "er": ("e", "en", "es", "o", "emos", "io", "ieron", "iendo", "ed"),
    "ir": ("e", "en", "es", "o", "imos", "io", "ieron", "iendo", "id"),
}
_AFTER_A_VOWEL = ("ye", "yen", "yo", "yeron", "yendo")  # huye, cayó
_STEM_CHANGES = (("e", "ie"), ("e", "i"), ("o", "ue"), ("o", "u"))
_BEFORE_E = {"c": "qu", "g": "gu", "z": "c"}  # que ataque, que cargue, que lance
_PASTS = {
    "break": "broke",
    "bring": "brought",
    "catch": "caught",
    "deal": "dealt",
    "draw": "drew",
    "drink": "drank",
    "fall": "fell",
    "flee": "fled",
    "get": "got",
    "give": "gave",
    "go": "went",
    "hide": "hid",
    "hold": "held",
    "lose": "lost",
    "make": "made",
    "run": "ran",
    "shoot": "shot",
    "stand": "stood",
    "strike": "struck",
    "swing": "swung",
    "take": "took",
    "throw": "threw",
}
_IRREGULAR = {"ir": "va van voy yendo", "hacer": "hizo haga", "poner": "puso pon ponga", "dar": "dio dale"}
_CLITICS = ("le", "les", "lo", "la", "los", "las")


def forms_of(phrase: str, language: str) -> Iterator[str]:
    """Only its first word changes: `picks up`, `se pone de pie`."""
    first, space, rest = phrase.partition(" ")
    for form in (first, *(_spanish(first) if language == "es" else _english(first))):
        yield form + space + rest


def _english(verb: str) -> Iterator[str]:
    yield from _PASTS.get(verb, "").split()
    yield from (verb + ending for ending in ("s", "es", "ed", "ing", f"{verb[-1]}ed", f"{verb[-1]}ing"))
    if verb.endswith("e"):
        yield from (f"{verb}d", f"{verb[:-1]}ing")
    if verb.endswith("y"):
        yield from (f"{verb[:-1]}ies", f"{verb[:-1]}ied")


def _spanish(verb: str) -> Iterator[str]:
    yield from _IRREGULAR.get(verb, "").split()
    if not (found := _INFINITIVE.fullmatch(verb)):
        return
    stem, ending, reflexive = found.groups()
    stems = [stem, *(new.join(stem.rsplit(old, 1)) for old, new in _STEM_CHANGES if old in stem)]
    endings = _ENDINGS[ending] + (_AFTER_A_VOWEL if stem[-1] in "aeu" else ())
    forms = [
        stem + ending,
        *(each + end for each in stems for end in endings if len(each + end) > 2 or end == "a"),
    ]
    if ending == "ar" and len(stem) > 2:
        forms += [stem[:-1] + _BEFORE_E.get(stem[-1], stem[-1]) + end for end in ("e", "en")]
    compounds = [f"{have} {stem}{'ado' if ending == 'ar' else 'ido'}" for have in ("ha", "han", "he")]
    for form in [*forms, *compounds]:
        if reflexive:
            yield from (f"se {form}", f"me {form}", f"{form}se", f"{form}te", f"{form}me")
        else:
            yield from (form, *(form + clitic for clitic in _CLITICS))
