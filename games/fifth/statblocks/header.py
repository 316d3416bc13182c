"""A block's figures: all that comes before its traits and actions."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from math import ceil

from ....engine.rules import ABILITIES
from ..sheet import SKILLS
from ..tags import PHYSICAL
from .phrases import CONDITIONS, DAMAGE_TYPES, Table, phrase
from .text import dashed, unwrapped

_LABELS = {
    "defence": "armou?r class|ac",
    "hp": "hit points|hp",
    "initiative": "initiative",
    "speed": "speed",
    "saves": "saving throws|saves",
    "skills": "skills",
    "resistant": "(?:damage )?resistances?",
    "vulnerable": "(?:damage )?vulnerabilit(?:y|ies)",
    "immune": "(?:damage |condition )?immunit(?:y|ies)",
    "challenge": "challenge(?: rating)?|cr",
    "proficiency": "proficiency bonus|pb",
    "scores": "(?:ability |stat )?score|mod|save(?!s)|str|dex|con|int|wis|cha",
    "other": "senses|languages?|gear|habitat|treasure|source|environment",
}
LABEL = phrase(
    "(?:" + "|".join(f"(?P<{field}>{words})" for field, words in _LABELS.items()) + r")(?![^\W\d]):? ?"
)
KIND = phrase(r"(?P<size>(?:<SIZE>))(?: or <SIZE>)?,? (?=swarm|<TYPE>|[a-z ()]{1,40},)")

_INNER_LABEL = phrase(r" (?=(?:initiative|hit points|hp|speed|proficiency bonus|pb):? [-+]?[0-9])")
_TYPE = phrase(r"\b(<TYPE>|monstrositie)s?\b")
_FIGURE = phrase(r"([-+]? ?<N>)(?![0-9d]|[.,][0-9])(?: ?\([^()]{0,80}\))?[ ,;.)]{0,3}")
_GAIT = phrase(r"(?:speed )?(?:(walk|fly|swim|climb|burrow):? )?(<N>) ?(?:ft\.?|feet)?(?: \(hover\))?\.?")
_BONUS = phrase(r"([a-z ]{3,20}?):? ?([-+] ?[0-9]{1,2})\.?")
_SCORE = phrase(r"\b(str|dex|con|int|wis|cha):? ?([0-9]{1,2})\b(?: ([-+][0-9]{1,2}) ([-+]?[0-9]{1,2})\b)?")
_NAMES_ROW = phrase("str dex con int wis cha")
_UNSIGNED = re.compile(r"(?<![-+(0-9])[0-9]{1,2}\b")
_CHALLENGE = re.compile(r"[0-9]{1,2}(?:[/.][0-9]{1,3})?")
_MUNDANE = phrase(
    r"bludgeoning,? piercing,? (?:and )?slashing (?:damage )?from non-?magical (?:attacks|weapons)"
    r"(?P<but> (?:that|not) [^;]{1,60})?"
)
_MUNDANE_FEATURES = {"resistant": "resists-nonmagical", "immune": "ignores-nonmagical"}
_SEPARATOR = re.compile(r"[,;](?![^()]{0,80}\))| and ")
_NEEDED = {"defence": "AC", "hp": "HP", "speed": "Speed"}


class Header:
    """`unread` has what was not understood, or is missing, in the block's words."""

    def __init__(self, lines: Sequence[str], cells: Mapping[str, str]) -> None:
        self.sheet: Table = {}
        self.unread: list[str] = []
        scores = []
        for field, line, value in [*((field, cell, cell) for field, cell in cells.items()), *_fields(lines)]:
            if field == "scores":
                scores.append(line)
            elif field != "other":
                self._read(field, line, value)
        self._read_scores(" ".join(scores))

    def missing(self) -> list[str]:
        scores = self.sheet.get("abilities", {})
        labels = [label for field, label in _NEEDED.items() if field not in self.sheet]
        return labels + [ability.upper() for ability in ABILITIES if ability not in scores]

    def _read(self, field: str, line: str, value: str) -> None:
        if field in ("defence", "hp", "initiative", "proficiency"):
            if found := _FIGURE.match(value):
                self.sheet[field] = int(found[1].replace(" ", ""))
            self.unread += [] if found and found.end() == len(value) else [line]
        elif field == "type":
            self._read_kind(value)
        elif field == "speed":
            self._read_speeds(_items(value))
        elif field in ("saves", "skills"):
            self._read_bonuses(field, _items(value))
        elif field in ("resistant", "vulnerable", "immune"):
            self._read_defences(field, value)
        elif field == "challenge":
            self._read_challenge(value)
        else:
            self.unread.append(line)

    def _read_kind(self, text: str) -> None:
        if found := KIND.match(text):
            self.sheet.setdefault("size", found["size"].lower())
        if found := _TYPE.search(text):
            self.sheet.setdefault("type", found[1].lower().replace("itie", "ity"))
        else:
            self.unread.append(text)

    def _read_speeds(self, items: Iterable[str]) -> None:
        speeds: dict[str, int] = {}
        for item in items:
            if found := _GAIT.fullmatch(item):
                speeds.setdefault((found[1] or "walk").lower().replace("walk", "speed"), int(found[2]))
                continue
            self.unread.append(item)
            if (
                not speeds
                and (found := _GAIT.match(item))
                and not found[1]
                and item[found.end() :][:2] == " ("
            ):
                speeds["speed"] = int(found[2])  # as in `30 ft. (40 ft. as a wolf)`
        self.sheet = ({"speed": 0} if speeds else {}) | speeds | self.sheet

    def _read_bonuses(self, field: str, items: Iterable[str]) -> None:
        for item in items:
            found = _BONUS.fullmatch(item)
            key = dashed(found[1])[: 3 if field == "saves" else None] if found else ""
            if found and key in (ABILITIES if field == "saves" else SKILLS):
                self.sheet.setdefault(field, {})[key] = int(found[2].replace(" ", ""))
            else:
                self.unread.append(item)

    def _read_defences(self, field: str, text: str) -> None:
        if field in _MUNDANE_FEATURES and (found := _MUNDANE.search(text)):
            self._list("features", _MUNDANE_FEATURES[field])
            self.unread += [found["but"].strip()] if found["but"] else []
            text = f"{text[: found.start()]};{text[found.end() :]}"
        for group in text.split(";"):
            items = _items(group)
            words = [item.lower().removesuffix(".").removesuffix(" damage") for item in items]
            has_proviso = any(" " in word and word.startswith(PHYSICAL) for word in words)
            for item, word in zip(items, words, strict=True):
                is_known = word in DAMAGE_TYPES or (field == "immune" and word in (*CONDITIONS, "exhaustion"))
                if is_known and not (has_proviso and word in PHYSICAL):  # it may be said of all three
                    self._list(field, word)
                else:
                    self.unread.append(item)

    def _list(self, field: str, item: str) -> None:
        if item not in self.sheet.setdefault(field, []):
            self.sheet[field].append(item)

    def _read_challenge(self, text: str) -> None:
        if found := _CHALLENGE.match(text):
            with suppress(ZeroDivisionError):
                self.sheet.setdefault("proficiency", max(2, 1 + ceil(Fraction(found[0]) / 4)))

    def _read_scores(self, text: str) -> None:
        """From `Str 14 +2 +4`, which ends in the save, or from a row of scores under a row of names."""
        if names := _NAMES_ROW.search(text):
            figures = _UNSIGNED.findall(text, names.end())
            if len(figures) == len(ABILITIES):  # else there is no telling whose each is
                self.sheet["abilities"] = dict(zip(ABILITIES, map(int, figures), strict=True))
            return
        for name, score, modifier, save in _SCORE.findall(text):
            self.sheet.setdefault("abilities", {})[name.lower()] = int(score)
            if save and save[0] not in "+-" and int(save) == -int(modifier):  # a PDF may drop a minus
                continue
            if save and int(save) != int(modifier):
                self.sheet.setdefault("saves", {})[name.lower()] = int(save)


def label_of(line: str) -> str | None:
    found = LABEL.match(line)
    return found.lastgroup if found else None


def _fields(lines: Iterable[str]) -> Iterable[tuple[str, str, str]]:
    """Each with its whole text and its value. A line with no label carries on the one before."""
    groups: list[tuple[str, list[str]]] = []
    for line in lines:
        is_wrapped = groups and groups[-1][0] in ("skills", "saves") and groups[-1][1][-1].endswith(",")
        for piece in _INNER_LABEL.split(line):
            field = label_of(piece) or ("type" if KIND.match(piece) else None)
            if groups and not field and groups[-1][0] in ("hp", "speed") and piece[:1].isdecimal():
                field = "scores" if len(_UNSIGNED.findall(piece)) == len(ABILITIES) else None
            if groups and (not field or (is_wrapped and field == "scores")):
                groups[-1][1].append(piece)
            else:
                groups.append((field or "", [piece]))
    for field, pieces in groups:
        text = unwrapped(pieces)
        yield field, text, LABEL.sub("", text, count=1) if label_of(text) else text


def _items(text: str) -> list[str]:
    items = (item.strip().removeprefix("and ") for item in _SEPARATOR.split(text))
    return [item for item in items if item.strip("-—").lower() not in ("", "none")]
