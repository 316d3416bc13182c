"""The arithmetic around pools: sums, products and quotients."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import prod
from typing import NamedTuple, TypeAlias

from .pools import Pool

TIMES, OVER = "x", "/"


class Term(NamedTuple):
    sign: int
    node: Node
    kind: str | None = None  # its type of damage


class Sum(NamedTuple):
    terms: tuple[Term, ...]


class Product(NamedTuple):
    factors: tuple[tuple[str, Node], ...]  # each after TIMES or OVER


Node: TypeAlias = int | Pool | Sum | Product


def pools_in(node: Node) -> Iterator[Pool]:
    if isinstance(node, Pool):
        yield node
    elif isinstance(node, Sum):
        yield from (pool for term in node.terms for pool in pools_in(term.node))
    elif isinstance(node, Product):
        yield from (pool for _, factor in node.factors for pool in pools_in(factor))


def has_dice(node: Node) -> bool:
    return any(pools_in(node))


def with_pools(node: Node, pools: Iterator[Pool]) -> Node:
    """The same arithmetic around other pools."""
    if isinstance(node, Pool):
        return next(pools)
    if isinstance(node, Sum):
        return Sum(tuple([term._replace(node=with_pools(term.node, pools)) for term in node.terms]))
    if isinstance(node, Product):
        return Product(tuple([(sign, with_pools(factor, pools)) for sign, factor in node.factors]))
    return node


def evaluate(node: Node, value_of: Callable[[Pool], int]) -> int:
    """Asks for each pool's value in the order written."""
    if isinstance(node, Pool):
        return value_of(node)
    if isinstance(node, Sum):
        return sum([term.sign * evaluate(term.node, value_of) for term in node.terms])
    if isinstance(node, Product):
        result = 1
        for sign, factor in node.factors:
            value = evaluate(factor, value_of)
            result = result * value if sign == TIMES else result // value
        return result
    return node


def constant_of(node: Node) -> int:
    """Its value without its dice."""
    return evaluate(node, lambda _: 0)


def largest(node: Node) -> int:
    """A bound on the size of the result, whatever its sign."""
    if isinstance(node, Pool):
        return node.largest
    if isinstance(node, Sum):
        return sum(largest(term.node) for term in node.terms)
    if isinstance(node, Product):
        return prod(largest(factor) for sign, factor in node.factors if sign == TIMES)
    return node


def spell(node: Node, inside: bool = False) -> str:
    if isinstance(node, Pool):
        return node.text
    if isinstance(node, Sum):
        text = "".join(
            ("+" if sign > 0 else "-") + spell(term, True) + (f"[{kind}]" if kind else "")
            for sign, term, kind in node.terms
        )
        return f"({text.removeprefix('+')})" if inside else text.removeprefix("+")
    if isinstance(node, Product):
        return "".join(sign + spell(factor, True) for sign, factor in node.factors).removeprefix(TIMES)
    return str(node)
