"""Typing Spanish, and finding English in what comes back."""

import re
import tomllib
from functools import cache

from asalto.events.text import say

from . import TESTS

# The table's own words in the casts and the random fights.
OWN = """heroes wolves crow old beggar nobody automatic musket axe claws bottle knife bolt gust hex mend mana
blessed marked burning luck the cliff something fireball sneak"""


def words_in(text):
    return set(re.findall(r"[^\W\d_]{3,}|\bhp\b", text.lower()))


@cache
def english():
    """The words of the catalogues' ids and English texts that no Spanish text has."""
    words = {"en": set(), "es": words_in(OWN)}
    for folder in ("events", "engine", "games", "replays", "table"):
        for path in (TESTS.parent / folder).rglob("*.toml"):
            text = path.read_text(encoding="utf-8")
            for section in tomllib.loads(text).values() if ".es = " in text else ():
                for key, entry in section.items():
                    words["en"] |= words_in(f"{key} {entry['en']}")
                    words["es"] |= words_in(re.sub(r"\{\w+", "", entry["es"]))
    return words["en"] - words["es"]


def english_in(*texts):
    """Each English word, with a row that has it. Seals and a command's options are in no language."""
    rows = (row for text in texts for row in text.splitlines())
    return {
        word: row for row in rows for word in words_in(re.sub(r"--[\w-]+|[0-9a-f-]{23}", "", row)) & english()
    }


def in_spanish(line, rules):
    """Word by word, which is how lines are made."""

    def word(found):
        sections = ["word", "condition", "weapon", "kind"]
        is_first = line[: found.start()].strip()[-1:] in ("", ":") or line.startswith("help ")
        return say(
            rules.text.term(found[0], *(["verb", *sections] if is_first else [*sections, "verb"])), "es"
        )

    return re.sub(r'"[^"]*"|\b[a-z][a-z_-]+\b', word, line)
