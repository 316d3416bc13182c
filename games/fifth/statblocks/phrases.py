"""The stuff that phrases are made of, and a cursor that consumes them.

Every repetition in a phrase has a bound, and a phrase is only tried where the cursor is. So each try takes
a bounded time, whatever the text.
"""

import re
from typing import Any, TypeAlias, get_args

from ....engine.rules import SIZES
from ..sheet import CreatureType
from ..tags import PHYSICAL

Table: TypeAlias = dict[str, Any]
"""A sheet, a weapon, a power or one of its parts, as the game's own files have them."""

SELF = "§"
"""Stands for "the goblin" in a goblin's entries."""

TYPES: tuple[str, ...] = get_args(CreatureType)
DAMAGE_TYPES = (
    *PHYSICAL,
    *("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder"),
)
CONDITIONS = (
    *("blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
)
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

_PIECES = {
    "AMOUNT": r"(?:<DICE>|<N>(?: ?\(<DICE>\))?)",
    "DICE": r"[1-9][0-9]?d[1-9][0-9]{0,2}(?: ?[-+] ?[0-9]{1,3})?",
    "N": r"[0-9]{1,4}",
    "COUNT": f"(?:{'|'.join(_COUNTS)}|an?|[1-9])",
    "FEET": r"(?:feet|foot|ft\b(?:\.(?! (?-i:[A-Z])|$))?)",  # a full stop that ends the sentence too is left
    "FOOT": r"[- ]?(?:foot|ft\.?)[- ]{0,2}",
    "ABILITY": "(?:strength|dexterity|constitution|intelligence|wisdom|charisma)",
    "KIND": f"(?:{'|'.join(DAMAGE_TYPES)})",
    "CONDITION": f"(?:{'|'.join(CONDITIONS)})",
    "SIZE": f"(?:{'|'.join(SIZES)})",
    "TYPE": f"(?:{'|'.join(TYPES)})",
    "NAME": r"[\w'/ -]{1,40}?",
    "TARGET": r"(?:(?:the|that|a) (?:target|creature)|target|it)",
    "ITS": r"(?:its|his|her|their)",
    "SELF": f"(?:{SELF}|it|he|she)",
    "STOP": r"(?=\.|$)",
    # A clause is not whole if a proviso or an alternative follows it.
    "END": r"(?=\.|$|[,;]? and |[,;] (?!if|unless|or |but|provided|instead|except|as long|while"
    r"|when(?! it repeats)))",
}
_PIECE = re.compile("<([A-Z]+)>")
_JOINT = re.compile(r"[.,;]? ?(?:and )?")
_AMOUNT = re.compile(r"([0-9]+) ?\(([0-9]+)d([0-9]+)([-+][0-9]+)?\)")


def phrase(pattern: str) -> re.Pattern[str]:
    """A pattern in which `<N>` and the other pieces stand for theirs."""
    while _PIECE.search(pattern):
        pattern = _PIECE.sub(lambda piece: _PIECES[piece[1]], pattern)
    return re.compile(pattern, re.IGNORECASE)


def count_of(word: str) -> int:
    word = word.lower()
    return int(word) if word.isdecimal() else _COUNTS.index(word) + 1 if word in _COUNTS else 1


def dice_of(amount: str) -> str:
    """From `7 (2d4 + 2)`, `2d4 + 2` or `1`."""
    return amount.rpartition("(")[2].strip(")").replace(" ", "").lower()


def is_misprinted(amount: str) -> bool:
    """Whether its average is not that of its dice, so that one of the two is wrong."""
    if not (found := _AMOUNT.fullmatch(amount.replace(" ", ""))):
        return False
    average, dice, sides, more = (int(figure or 0) for figure in found.groups())
    return abs(dice * (sides + 1) // 2 + more - average) > 1


def listed(text: str) -> list[str]:
    """The items of `a, b, or c`."""
    return [item.strip() for item in re.split(r",? (?:and|or) |, ?", text) if item.strip()]


class Cursor:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    @property
    def is_done(self) -> bool:
        return self.at >= len(self.text)

    @property
    def starts_sentence(self) -> bool:
        return not self.at or self.text[max(0, self.at - 2) : self.at] in (". ", ": ")

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """With the comma, stop or "and" that follows."""
        if found := self.sees(pattern):
            self.pass_over(found)
        return found

    def pass_over(self, found: re.Match[str]) -> None:
        joint = _JOINT.match(self.text, found.end())
        self.at = joint.end() if joint else found.end()

    def rest(self, before: re.Pattern[str] | None = None) -> str:
        """Gives up on the text from here. Dots show that it starts within a sentence."""
        found = before and before.search(self.text, self.at)
        end = found.start() if found else len(self.text)
        text = self.text[self.at : end].strip()
        dots = "…" if text and not self.starts_sentence else ""
        self.at = end
        return dots + text
