"""Reading dice as people write them, in the spellings of other rollers too."""

import re
from math import prod

from ...events.text import Catalogue, id_of, plain
from .. import limits
from ..errors import Refused, refusal
from .pools import (
    DROPS,
    EXPLODE,
    FUDGE,
    KEEPS,
    REPEATS,
    REROLL_ONCE,
    Comparison,
    Pool,
    Sides,
    Suffix,
    faces_of,
)
from .terms import OVER, TIMES, Node, Product, Sum, Term, constant_of, has_dice, largest

MINUSES = "-−–—‐‑‒"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_SIGNS = rf"[+{re.escape(MINUSES)}]"
_COMPARE = r"[<>]=?|[≤≥]"
_WORDY = rf"(?:k|[dp][hl]|min?|max?|r[ro]?(?:{_COMPARE})?)[0-9]+"

_DICE = _pattern(rf"\s*(?:(?P<number>[0-9]+)\s*)?d(?:\s*(?P<sides>[0-9]+|%)|f(?={_WORDY}|k[hl]|x|(?![a-z])))")
DICE_WORD = _pattern(r"(?<!\w)[0-9]*d(?:[0-9]+|%|f\b)")
_KEEP = _pattern(r"\s*(?P<kind>k[hl])(?P<number>[0-9]+|(?![a-z]))")
_ADJUST = _pattern(r"(?P<kind>k|[dp][hl]|min?|max?)(?P<number>[0-9]+|(?<=[hl])(?![a-z]))")
_REPEAT = _pattern(rf"(?P<kind>r[ro]?|[e!])(?P<sign>{_COMPARE})?(?P<number>[0-9]+)|(?<!!)!(?!!)")
_SUCCESS = _pattern(rf"(?P<gap>\s*)(?P<sign>{_COMPARE})\s*(?P<number>[0-9]+)")
_GAP = _pattern(rf"\s+(?=(?:{_WORDY})+(?:k[hl][0-9]*)?(?!\w))")  # only before a word that is all suffixes
_NUMBER = _pattern(r"\s*([0-9]+)")
_SIGN = _pattern(rf"\s*({_SIGNS})")
_OPERATOR = _pattern(r"\s*(?:(?P<times>[x*×])|//?|÷)")
_OPEN = _pattern(r"\s*\(")
_CLOSE = _pattern(r"\s*\)")
_BRACKETED = _pattern(rf"(?P<gap>\s*)\[\s*(?P<word>[^\W\d_][\w '’-]{{0,{limits.NAME_LENGTH - 1}}})\]")
_WORD = _pattern(r"\s+(?:(?:de|of)\s+)?(?P<word>[^\W\d_]+)(?![\w'’])")
_GOES_ON = _pattern(rf"\s*{_SIGNS}\s*(?:[0-9(]|d[0-9%])|\s+{DICE_WORD.pattern}")
_UNSIGNED = _pattern(rf"\s+(?=(?P<word>{DICE_WORD.pattern}\S*))")
_LEFT_OVER = _pattern(rf"\S+|\s+([+*×/÷^){re.escape(MINUSES)}]\s*(?:[0-9(+*/-].*)?$|\+.*)")

_CANONICAL = {
    "k": "kh",
    "ph": "dh",
    "pl": "dl",
    "mi": "min",
    "ma": "max",
    "rr": "r",
    "e": EXPLODE,
    "≤": "<=",
    "≥": ">=",
}


def bounded_number(digits: str) -> int:
    """The length is checked first, since converting a very long number is slow."""
    if len(digits) > 18 or int(digits) > limits.NUMBER:
        raise refusal("number-too-large", limit=limits.NUMBER)
    return int(digits)


def _canonical(spelled: str) -> str:
    return _CANONICAL.get(spelled.lower(), spelled.lower())


def _comparison(found: re.Match[str]) -> Comparison:
    return Comparison(_canonical(found["sign"] or ""), bounded_number(found["number"]))


class Scanner:
    """Recursive descent: a sum of products of atoms, and an atom is a pool, a number or a sum in brackets."""

    def __init__(self, text: str, start: int, words: Catalogue) -> None:
        self.text = text
        self.at = self._start = start
        # Whether it took words that stood apart, and so might have been meant for something else.
        self.took_words = self.took_types = False
        self._words = words
        self._dice = 0
        self._extra_dice = 0.0  # on average
        self._is_typed = False

    def terms(self) -> tuple[Term, ...]:
        """Those that the text starts with. Only a remark may follow."""
        terms = self._sum(depth=0)
        if not terms:
            return ()
        if self._dice and (unsigned := _UNSIGNED.match(self.text, self.at)):
            mended = f"{self.text[: self.at]} + {self.text[unsigned.end() :]}"
            raise refusal("dice-without-sign", word=unsigned["word"], line=mended.strip())
        if left_over := _LEFT_OVER.match(self.text, self.at):
            raise self.not_understood(left_over[0])
        if largest(Sum(terms)) > limits.DICE_TOTAL:
            raise refusal("dice-too-large", limit=limits.DICE_TOTAL)
        return terms

    def not_understood(self, part: str) -> Refused:
        text = self.text[self._start :].strip()
        return refusal("bad-dice", text=text, part=part.strip() or text)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def _since(self, start: int) -> str:
        return self.text[start : self.at].strip()

    def _sum(self, depth: int) -> tuple[Term, ...]:
        if depth > limits.DICE_NESTING:
            raise refusal("dice-too-nested", limit=limits.DICE_NESTING)
        terms: list[Term] = []
        while True:
            start = self.at
            sign = self._sign()
            if terms and sign is None:  # only the first term can do without one
                return tuple(terms)
            term = self._product(sign or 1, depth)
            if term is None:
                self.at = start
                return tuple(terms)
            terms.append(term)

    def _sign(self) -> int | None:
        """What a run of signs, such as `+-`, comes to."""
        signs = []
        while found := self._take(_SIGN):
            signs.append(1 if found[1] == "+" else -1)
        return prod(signs) if signs else None

    def _product(self, sign: int, depth: int) -> Term | None:
        first = self._atom(depth)
        if first is None:
            return None
        factors, kind = [(TIMES, first)], None
        while True:
            kind = kind or self._kind(depth)
            start = self.at
            operator = self._take(_OPERATOR)
            factor = self._atom(depth) if operator else None
            if operator is None or factor is None:
                self.at = start
                return Term(sign, Product(tuple(factors)) if len(factors) > 1 else first, kind)
            if not operator["times"] and (has_dice(factor) or not constant_of(factor)):
                raise refusal("bad-divisor", word=self._since(start))
            factors.append((TIMES if operator["times"] else OVER, factor))

    def _kind(self, depth: int) -> str | None:
        """A type of damage. One bare word after dice that have no other type is not theirs to take."""
        if found := self._take(_BRACKETED):
            if depth:
                raise refusal("type-inside-brackets", word=found[0].strip())
            kind = id_of(self._words, "kind", found["word"]) or plain(found["word"])
            self.took_types |= bool(found["gap"])
        else:
            found = None if depth else _WORD.match(self.text, self.at)
            if not found or not (self._is_typed or _GOES_ON.match(self.text, found.end())):
                return None
            if (known := id_of(self._words, "kind", found["word"])) is None:
                return None
            kind, self.at, self.took_types = known, found.end(), True
        self._is_typed = True
        return kind

    def _atom(self, depth: int) -> Node | None:
        if found := self._take(_DICE):
            return self._pool(found)
        if found := self._take(_NUMBER):
            return bounded_number(found[1])
        if not self._take(_OPEN):
            return None
        terms = self._sum(depth + 1)
        return Sum(terms) if terms and self._take(_CLOSE) else None

    def _pool(self, found: re.Match[str]) -> Pool:
        number, written = bounded_number(found["number"] or "1"), found["sides"]
        sides: Sides = FUDGE if written is None else 100 if written == "%" else bounded_number(written)
        self.took_words |= " d" in found[0].lower() and bool(
            sides == FUDGE or (self._dice and found["number"])
        )
        self._dice += number
        if self._dice > limits.DICE_COUNT or len(faces_of(sides)) > limits.DIE_SIDES:
            raise refusal("too-many-dice", dice=limits.DICE_COUNT, sides=limits.DIE_SIDES)
        if not (number and sides):
            raise self.not_understood(found[0])
        pool = Pool(number, sides)
        for _ in range(limits.DICE_SUFFIXES):
            if (longer := self._suffixed(pool)) is None:
                break
            pool = longer
        if not _leaves_dice(pool):
            raise self.not_understood(self._since(found.start()))
        self._require_an_end(pool, self._since(found.start()))
        return pool

    def _suffixed(self, pool: Pool) -> Pool | None:
        """With the suffix that comes next, if one does."""
        self.took_words |= bool(self._take(_GAP))
        suffixes = pool.suffixes
        if found := self._take(_KEEP) or self._take(_ADJUST):
            suffix = Suffix(_canonical(found["kind"]), bounded_number(found["number"] or "1"))
        elif found := self._take(_REPEAT):
            when = _comparison(found) if found["number"] else Comparison("", faces_of(pool.sides)[-1])
            suffix = Suffix(_canonical(found["kind"] or EXPLODE), when=(when,))
            if suffixes and suffixes[-1].kind == suffix.kind:  # `r1r2` is one rule for both faces
                suffix, suffixes = suffix._replace(when=(*suffixes[-1].when, when)), suffixes[:-1]
        elif not pool.success and (found := self._take(_SUCCESS)):
            self.took_words |= bool(found["gap"])
            return pool._replace(success=_comparison(found))
        else:
            return None
        return pool._replace(suffixes=(*suffixes, suffix))

    def _require_an_end(self, pool: Pool, written: str) -> None:
        faces = faces_of(pool.sides)
        for suffix in pool.suffixes:
            if suffix.kind in REPEATS:
                repeating = sum(map(suffix.repeats, faces))
                ending = len(faces) if suffix.kind == REROLL_ONCE else len(faces) - repeating
                if not ending:
                    raise refusal("endless-dice", word=written)
                self._extra_dice += pool.number * repeating / ending
        if self._extra_dice > limits.USUAL_EXTRA_DICE:
            raise refusal("too-many-extra-dice", word=written, limit=limits.USUAL_EXTRA_DICE)


def _leaves_dice(pool: Pool) -> bool:
    """Whether it has the dice that it keeps or drops, and keeps only once: rollers disagree on twice."""
    left, has_kept = pool.number, False
    for suffix in pool.suffixes:
        if suffix.kind in KEEPS:
            if has_kept or not 0 < suffix.number <= left:
                return False
            left, has_kept = suffix.number, True
        elif suffix.kind in DROPS:
            if not 0 < suffix.number < left:
                return False
            left -= suffix.number
    return True
