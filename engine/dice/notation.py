"""Dice notation such as `2d6+3`, `4d6r1kh3` or `1d8[slashing]+1d6[fire]`, over faces that are handed in.

Faces come pool by pool, as written: a pool's own dice, and then the extra ones that they call for.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from ..errors import TEXT
from .pools import DROPS, EXPLODE, KEEPS, REPEATS, ChooseFace, Die, OutOfFaces, Pool, Sides, Suffix, Throw
from .syntax import MINUSES, Scanner, bounded_number
from .terms import Sum, Term, constant_of, evaluate, has_dice, pools_in, spell, with_pools

__all__ = ["MINUSES", "Notation", "bounded_number", "parse"]


class Notation:
    def __init__(self, terms: Iterable[Term]) -> None:
        self._root = Sum(tuple(terms))
        self.text = spell(self._root) or "0"
        self.pools = tuple(pools_in(self._root))
        self.sizes = _sizes(self.pools)  # without extra dice
        self.may_grow = any(pool.has(*REPEATS) for pool in self.pools)
        # Most rolls only add up their faces.
        self._is_plain = self._root.terms == tuple(Term(1, Pool(*pool[:2])) for pool in self.pools)

    def sizes_for(self, faces: Sequence[int]) -> tuple[Sides, ...]:
        """The dice of a roll that starts with these faces, if the faces to come call for no more."""
        if not self.may_grow:
            return self.sizes
        throw, pools = Throw(faces), iter(self.pools)
        try:
            for pool in pools:
                pool.standing(throw)
        except OutOfFaces:
            return (*(die.sides for die in throw.dice), *_sizes(pools))
        return tuple([die.sides for die in throw.dice])

    def faces_after(self, faces: Sequence[int], choose: ChooseFace) -> list[int]:
        """Those that finish a roll which starts with these."""
        if not self.may_grow:
            return [choose(die, place) for place, die in self._placed_dice[len(faces) :]]
        return self._thrown(faces, choose).faces[len(faces) :]

    @cached_property
    def _placed_dice(self) -> list[tuple[int, Die]]:
        return list(enumerate(self._thrown((), lambda *_: 1).dice))

    def _thrown(self, faces: Sequence[int], choose: ChooseFace) -> Throw:
        throw = Throw(faces, choose)
        for pool in self.pools:
            pool.standing(throw)
        return throw

    def total(self, faces: Sequence[int]) -> int:
        """The result for all the faces of a roll."""
        if self._is_plain and len(faces) == len(self.sizes):
            return sum(faces)
        throw = Throw(faces)
        return evaluate(self._root, lambda pool: pool.value(throw))

    def counted(self, faces: Sequence[int]) -> list[int]:
        """What is left of them after rerolls, bounds and drops; where successes are counted, those."""
        throw = Throw(faces)
        shown = ((face, pool.success) for pool in self.pools for face in pool.standing(throw))
        return [face for face, success in shown if success is None or success.holds(face)]

    def total_of_pools(self, values: Iterable[int]) -> int:
        """The result if each of `pools` comes to its value here."""
        upcoming = iter(values)
        return evaluate(self._root, lambda _: next(upcoming))

    @cached_property
    def adds_pools(self) -> bool:
        """Whether its pools are only added and taken away."""
        return all(isinstance(term.node, Pool | int) for term in self._root.terms)

    @cached_property
    def middle(self) -> float:
        """Midway between every die at its lowest and at its highest, as far as that ends."""

        def total(end: int) -> int:
            def choose(die: Die, _: int) -> int:
                return die.last_faces[end]

            return self.total(self.faces_after((), choose))

        return (total(0) + total(-1)) / 2

    @cached_property
    def dice(self) -> Notation:
        """The terms that hold dice, without their types."""
        return Notation(Term(sign, node) for sign, node, _ in self._root.terms if has_dice(node))

    @cached_property
    def constant(self) -> int:
        """The sum of the other terms."""
        return sum(sign * constant_of(node) for sign, node, _ in self._root.terms if not has_dice(node))

    @cached_property
    def parts(self) -> list[tuple[str | None, Notation]]:
        """Its terms by type of damage, in the order written. A number goes with the dice before it."""
        runs: list[list[Term]] = []
        for term in self._root.terms:
            if runs and _carries_on(runs[-1], term):
                runs[-1].append(term)
            else:
                runs.append([term])
        parts: dict[str | None, list[Term]] = {}
        for run in runs:
            kind = next((term.kind for term in run if term.kind), None)
            parts.setdefault(kind, []).extend(Term(sign, node) for sign, node, _ in run)
        return [(kind, Notation(terms)) for kind, terms in parts.items()]

    @cached_property
    def doubled(self) -> Notation:
        """With its dice twice and its numbers once."""

        def twice(term: Term) -> Term:
            node = term.node
            if isinstance(node, Pool) and not node.has(*KEEPS, *DROPS):
                return term._replace(node=node._replace(number=2 * node.number))
            if isinstance(node, Sum):
                return term._replace(node=Sum(tuple(map(twice, node.terms))))
            return term._replace(node=Sum((Term(1, node),) * 2)) if has_dice(node) else term

        return Notation(map(twice, self._root.terms))

    def with_second_d20(self, keep: str) -> Notation | None:
        """Its first lone d20 as the higher (`kh`) or lower (`kl`) of two. None if it has none."""
        pools = list(self.pools)
        for place, pool in enumerate(pools):
            if (pool.number, pool.sides) == (1, 20) and not pool.has(*KEEPS, *DROPS):
                suffixes = list(pool.suffixes)
                kinds = [*(suffix.kind for suffix in suffixes), EXPLODE]
                suffixes.insert(kinds.index(EXPLODE), Suffix(keep, 1))  # only the one kept explodes
                pools[place] = pool._replace(number=2, suffixes=tuple(suffixes))
                upcoming = iter(pools)
                return Notation(
                    term._replace(node=with_pools(term.node, upcoming)) for term in self._root.terms
                )
        return None


def _sizes(pools: Iterable[Pool]) -> tuple[Sides, ...]:
    return tuple([sides for pool in pools for sides in [pool.sides] * pool.number])


def _carries_on(run: Sequence[Term], term: Term) -> bool:
    """A run has at most one term of dice and one type: `1d8+3[slashing]` is all slashing."""
    is_typed = any(each.kind for each in run)
    if has_dice(term.node):
        return not is_typed and not any(has_dice(each.node) for each in run)
    return not (is_typed and term.kind)


@lru_cache(maxsize=512)
def parse(text: str) -> Notation:
    """The whole text as dice. Raises Refused, naming the part that is not understood."""
    scanner = Scanner(text, 0, TEXT)
    terms = scanner.terms()
    if not terms or text[scanner.at :].strip():
        raise scanner.not_understood(text[scanner.at :])
    return Notation(terms)
