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

_DICE = re.compile(r"\s*(?:([0-9]+)\s*)?d\s*([0-9]+|%)(?:\s*k([hl])([0-9]+|(?![a-z])))?", re.IGNORECASE)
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
        return Notation(term for term in self._root.terms if any(_sizes(term[1])))

    @cached_property
    def constant(self) -> int:
        """The sum of the other terms."""
        return Notation(term for term in self._root.terms if not any(_sizes(term[1]))).total(())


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
            signs = []
            while sign := self.take(_SIGN):
                signs.append(1 if sign[1] == "+" else -1)
            if (terms and not signs) or (term := self.product(depth)) is None:
                self.at = start
                return tuple(terms)
            terms.append((prod(signs), term))

    def product(self, depth: int) -> _Node | None:
        if (first := self.atom(depth)) is None:
            return None
        factors = [first]
        while True:
            start = self.at
            if not self.take(_TIMES) or (factor := self.atom(depth)) is None:
                self.at = start
                return _Product(tuple(factors)) if len(factors) > 1 else first
            factors.append(factor)

    def atom(self, depth: int) -> _Node | None:
        if found := self.take(_DICE):
            return self.pool(found)
        if found := self.take(_NUMBER):
            return _number(found[1])
        if self.take(_OPEN) and (terms := self.sum(depth + 1)) and self.take(_CLOSE):
            return _Sum(terms)
        return None

    def pool(self, found: re.Match[str]) -> _Dice:
        number = _number(found[1] or "1")
        sides = 100 if found[2] == "%" else _number(found[2])
        kept = _number(found[4] or "1") if found[3] else number
        self.dice += number
        if self.dice > limits.DICE_COUNT or sides > limits.DIE_SIDES:
            raise refusal("too-many-dice", dice=limits.DICE_COUNT, sides=limits.DIE_SIDES)
        if not sides or not 0 < kept <= number:
            raise _not_understood(self.text, found[0])
        return _Dice(number, sides, (found[3] or "").lower(), kept)


def _number(digits: str) -> int:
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
