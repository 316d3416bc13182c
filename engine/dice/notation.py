"""Dice notation such as `2d6+3`, `4d6kl3` or `(d%-1)x10`, evaluated over faces that are handed in."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import islice
from math import prod
from typing import NamedTuple, TypeAlias

from .. import limits
from ..errors import Refused, refusal

MINUSES = "-−–—‐‑‒"

_DICE = re.compile(
    r"\s*(?:(?P<number>[0-9]+)\s*)?d\s*(?P<sides>[0-9]+|%)(?:\s*k(?P<keep>[hl])(?P<kept>[0-9]+|(?![a-z])))?",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\s*([0-9]+)")
_SIGN = re.compile(rf"\s*([+{re.escape(MINUSES)}])")
_TIMES = re.compile(r"\s*[xX*×]")
_OPEN = re.compile(r"\s*\(")
_CLOSE = re.compile(r"\s*\)")
_LEFT_OVER = re.compile(rf"\S+|\s+([+*×/÷^){re.escape(MINUSES)}]\s*(?:[0-9(+*/-].*)?$|\+.*)")


class _Dice(NamedTuple):
    number: int
    sides: int
    keep: str  # "h", "l" or nothing
    kept: int


class _Sum(NamedTuple):
    terms: tuple[tuple[int, _Node], ...]  # each with its sign


class _Product(NamedTuple):
    factors: tuple[_Node, ...]


_Node: TypeAlias = int | _Dice | _Sum | _Product


class Notation:
    def __init__(self, terms: Iterable[tuple[int, _Node]]) -> None:
        self._root = _Sum(tuple(terms))
        self.text = _spell(self._root) or "0"
        self.sizes = tuple(_sizes(self._root))

    def total(self, faces: Iterable[int]) -> int:
        """The result for these faces, one for each of `sizes`."""
        return _evaluate(self._root, iter(faces))

    @cached_property
    def dice(self) -> Notation:
        """The terms that hold dice."""
        return Notation((sign, term) for sign, term in self._root.terms if _has_dice(term))

    @cached_property
    def constant(self) -> int:
        """The sum of the other terms."""
        return Notation((sign, term) for sign, term in self._root.terms if not _has_dice(term)).total(())


@lru_cache(maxsize=512)
def parse(text: str) -> Notation:
    """The whole text as dice. Raises Refused, naming the part that is not understood."""
    notation, end = parse_start(text)
    if notation is None or text[end:].strip():
        raise _not_understood(text, text[end:])
    return notation


def parse_start(text: str) -> tuple[Notation | None, int]:
    """The dice that a text starts with, if it does, and where they end. Only a remark may follow."""
    reader = _Reader(text)
    terms = reader.sum(depth=0)
    if not terms:
        return None, 0
    if left_over := _LEFT_OVER.match(text, reader.at):
        raise _not_understood(text, left_over[0])
    if _largest(_Sum(terms)) > limits.DICE_TOTAL:
        raise refusal("dice-too-large", limit=limits.DICE_TOTAL)
    return Notation(terms), reader.at


def _not_understood(text: str, part: str) -> Refused:
    return refusal("bad-dice", text=text.strip(), part=part.strip() or text.strip())


class _Reader:
    """Recursive descent: a sum of products of atoms, and an atom is dice, a number or a sum in brackets."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.dice = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def sum(self, depth: int) -> tuple[tuple[int, _Node], ...]:
        if depth > limits.DICE_NESTING:
            raise refusal("dice-too-nested", limit=limits.DICE_NESTING)
        terms: list[tuple[int, _Node]] = []
        while True:
            start = self.at
            sign = self.sign()
            if terms and sign is None:  # only the first term can do without one
                return tuple(terms)
            term = self.product(depth)
            if term is None:
                self.at = start
                return tuple(terms)
            terms.append((sign or 1, term))

    def sign(self) -> int | None:
        """What a run of signs, such as `+-`, comes to."""
        signs = []
        while found := self.take(_SIGN):
            signs.append(1 if found[1] == "+" else -1)
        return prod(signs) if signs else None

    def product(self, depth: int) -> _Node | None:
        first = self.atom(depth)
        if first is None:
            return None
        factors = [first]
        while True:
            start = self.at
            factor = self.atom(depth) if self.take(_TIMES) else None
            if factor is None:
                self.at = start
                return _Product(tuple(factors)) if len(factors) > 1 else first
            factors.append(factor)

    def atom(self, depth: int) -> _Node | None:
        if found := self.take(_DICE):
            return self.pool(found)
        if found := self.take(_NUMBER):
            return bounded_number(found[1])
        if not self.take(_OPEN):
            return None
        terms = self.sum(depth + 1)
        return _Sum(terms) if terms and self.take(_CLOSE) else None

    def pool(self, found: re.Match[str]) -> _Dice:
        number = bounded_number(found["number"] or "1")
        sides = 100 if found["sides"] == "%" else bounded_number(found["sides"])
        keep = (found["keep"] or "").lower()
        kept = bounded_number(found["kept"] or "1") if keep else number
        self.dice += number
        if self.dice > limits.DICE_COUNT or sides > limits.DIE_SIDES:
            raise refusal("too-many-dice", dice=limits.DICE_COUNT, sides=limits.DIE_SIDES)
        if not sides or not 0 < kept <= number:
            raise _not_understood(self.text, found[0])
        return _Dice(number, sides, keep, kept)


def bounded_number(digits: str) -> int:
    """The length is checked first, since converting a very long number is slow."""
    if len(digits) > 18 or int(digits) > limits.NUMBER:
        raise refusal("number-too-large", limit=limits.NUMBER)
    return int(digits)


def _sizes(node: _Node) -> Iterator[int]:
    if isinstance(node, _Dice):
        yield from [node.sides] * node.number
    elif isinstance(node, _Sum):
        yield from (size for _, term in node.terms for size in _sizes(term))
    elif isinstance(node, _Product):
        yield from (size for factor in node.factors for size in _sizes(factor))


def _has_dice(node: _Node) -> bool:
    return any(_sizes(node))


def _evaluate(node: _Node, faces: Iterator[int]) -> int:
    if isinstance(node, _Dice):
        return sum(sorted(islice(faces, node.number), reverse=node.keep == "h")[: node.kept])
    if isinstance(node, _Sum):
        return sum(sign * _evaluate(term, faces) for sign, term in node.terms)
    if isinstance(node, _Product):
        return prod([_evaluate(factor, faces) for factor in node.factors])
    return node


def _largest(node: _Node) -> int:
    """A bound on the size of the result, whatever its sign."""
    if isinstance(node, _Dice):
        return node.kept * node.sides
    if isinstance(node, _Sum):
        return sum(_largest(term) for _, term in node.terms)
    if isinstance(node, _Product):
        return prod(map(_largest, node.factors))
    return node


def _spell(node: _Node, inside: bool = False) -> str:
    if isinstance(node, _Dice):
        return f"{node.number}d{node.sides}" + (f"k{node.keep}{node.kept}" if node.keep else "")
    if isinstance(node, _Sum):
        text = "".join(("+" if sign > 0 else "-") + _spell(term, True) for sign, term in node.terms)
        return f"({text.removeprefix('+')})" if inside else text.removeprefix("+")
    if isinstance(node, _Product):
        return "x".join(_spell(factor, True) for factor in node.factors)
    return str(node)
