"""Splitting a text into blocks, and a block into its header and its entries."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from attrs import frozen

from ....engine.rules import powers
from ..tags import ACTION, BONUS, LEGENDARY, REACTION
from .header import KIND, label_of
from .phrases import SELF, phrase
from .text import unwrapped

ELSEWHERE = "elsewhere"
"""The cost of the entries in a section that the game has no rule for."""

_SECTIONS = {
    **dict.fromkeys(("traits", "special traits", "special abilities"), powers.PASSIVE),
    "actions": ACTION,
    "bonus actions": BONUS,
    "reactions": REACTION,
    "legendary actions": LEGENDARY,
    **dict.fromkeys(("lair actions", "mythic actions", "villain actions", "regional effects"), ELSEWHERE),
}
_WORD = r"[^\W\d_][\w'/-]{0,24}"
_TITLE = re.compile(
    rf"(?P<name>{_WORD}(?:,? (?:{_WORD}|\+[0-9])){{0,6}})"
    rf"(?: ?\((?P<aside>(?:[^()]|\([^()]{{0,40}}\)){{1,120}})\))?"
    r"(?P<stop>[.:!]) (?=\S)"
)
_SMALL_WORDS = {"a", "an", "and", "by", "for", "from", "in", "into", "of", "on", "or", "the", "to", "with"}
_ROLL = phrase(r"(?:melee|ranged)[a-z ]{0,24} attack(?: roll)?:")
_LIST = phrase(r"(?:at will\)?|[0-9]/day(?: each)?|slots?\)) ?:")
_SUBJECT = re.compile(r"\bThe ([a-z][a-z'-]{1,24}?)(?:'s)? ")
_NOT_ITSELF = {"target", "creature", "spell", "effect", "attack", "curse", "first", "next", "same", "other"}
_LONGEST_NAME = 60
_LINES_TO_HEALTH = 4


@frozen
class Entry:
    """A trait or an action. Text that comes under no title has no name."""

    name: str
    aside: str  # what the title has in brackets
    cost: str
    text: str


def blocks_in(lines: Sequence[str]) -> Iterator[Sequence[str]]:
    """Each starts with the line before its size and type, or failing that before its first figure."""
    starts: list[int] = []
    seen: set[str] = set()  # the figures of the last one
    for at, line in enumerate(lines):
        if not (figure := _first_figure(line)):
            continue
        has_kind = at > 0 and KIND.match(lines[at - 1])
        is_paired = any(
            _first_figure(near) not in (None, figure) for near in lines[at + 1 : at + 1 + _LINES_TO_HEALTH]
        )
        if (figure in seen or not starts or has_kind) and (has_kind or is_paired):
            starts.append(max(0, at - 1 - bool(has_kind)))
            seen.clear()
        seen.add(figure)
    return (lines[start:end] for start, end in pairwise([*starts, len(lines)]) if start < end)


def _first_figure(line: str) -> str | None:
    """Not "AC 10; HP 5", which is said of a web or a rope."""
    found = re.match(
        r"(?i)(?:(armou?r class|ac)|hit points|hp):? [0-9]{1,4}(?![0-9]|[,;] (?:hp|imm|vul|and))", line
    )
    return found and ("defence" if found[1] else "hp")


def split(lines: Sequence[str]) -> tuple[list[str], list[Entry]]:
    """The lines of its header, and its entries."""
    header: list[str] = []
    groups: list[tuple[str, list[str]]] = []
    cost, has_list = None, False
    for at, line in enumerate(lines):
        title = _TITLE.match(unwrapped(each[:200] for each in lines[at : at + 3]))
        is_here = title and title.end("name") <= len(line)  # its brackets may be wrapped
        if section := _SECTIONS.get(line.rstrip(":.").lower()):
            cost, has_list = section, False
            groups.append((cost, []))
        elif (
            is_here
            and title
            and _starts_entry(title, groups[-1][1] if groups else [], has_list, cost is None)
        ):
            cost, has_list = cost or powers.PASSIVE, False
            groups.append((cost, [line]))
        else:
            (groups[-1][1] if groups else header).append(line)
        has_list = has_list or bool(_LIST.search(line))
    return header, [_entry(cost, unwrapped(group)) for cost, group in groups if group]


def _starts_entry(title: re.Match[str], before: Sequence[str], after_list: bool, in_header: bool) -> bool:
    name, text = title["name"], title.string[title.end() :]
    is_titled = all(not word[0].islower() or word in _SMALL_WORDS for word in name.split())
    follows_stop = not before or before[-1].endswith((".", ":", "!", '."', ".)")) or after_list
    if _ROLL.match(text):
        return name[0].isupper() and (is_titled or follows_stop)
    if in_header and (label_of(title.string) not in (None, "speed") or label_of(text) or len(text) < 20):
        return False
    return title["stop"] != ":" and name[0].isupper() and is_titled and follows_stop


def _entry(cost: str, text: str) -> Entry:
    title = _TITLE.match(text)
    if not title or (title["stop"] == ":" and not _ROLL.match(text, title.end())):
        return Entry("", "", cost, text)
    if len(title["name"].split()) > 4 and title["name"].startswith("The "):  # a sentence
        return Entry("", "", cost, text)
    is_attack = cost == powers.PASSIVE and _ROLL.match(text, title.end())  # its heading was lost
    return Entry(title["name"], title["aside"] or "", ACTION if is_attack else cost, text[title.end() :])


class Subject:
    """What a block calls its creature: "the dragon", or its name."""

    def __init__(self, name: str, entries: Sequence[Entry]) -> None:
        name = name.partition("(")[0].partition(",")[0].strip().lower()[:_LONGEST_NAME]
        text = " ".join(entry.text for entry in entries)
        nouns = Counter(noun for noun in _SUBJECT.findall(text) if noun not in _NOT_ITSELF)
        own = [noun for noun, _ in nouns.most_common() if noun in name] or [
            noun for noun, _ in nouns.most_common(1)
        ]
        noun = own[0] if own else name.rpartition(" ")[2]
        self._words = f"the {name if name.startswith(f'{noun} ') and f'he {name}' in text else noun}"
        called = [
            f"the {name}",
            self._words,
            *(f"the {name[at:]}" for at in range(1, len(name) - 3)),
        ]  # "the horse"
        self._pattern = re.compile(rf"\b(?:(?i:{'|'.join(map(re.escape, called))}))(?![\w-])")
        self._proper = re.compile(rf"(?:^|(?<=\. )){re.escape(name.title() or SELF)}(?= [a-z])")

    def hidden(self, text: str) -> str:
        return self._proper.sub(SELF, self._pattern.sub(SELF, text))

    def shown(self, text: str) -> str:
        opening = re.sub(rf"(?:^|(?<=[.:] )){SELF}", lambda _: self._words.capitalize(), text)
        return opening.replace(SELF, self._words)
