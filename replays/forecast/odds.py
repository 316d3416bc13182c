"""The odds of one line: whether it succeeds, and what it does to whom."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import sqrt
from typing import NamedTuple

from attrs import Factory, define

from ...engine.dice import FaceSource, rolls_in
from ...engine.language import Declare
from ...engine.rules import DEAD, DOWN, Play, Ruleset, Scene
from ...events import Action, Asked, Damaged, Resolved
from ...projections.fold import FightState
from .branches import Tree
from .dry_run import dry_run
from .intervals import Z_95


@define
class Harm:
    """The damage that someone can expect, and its chances of going down and of dying by this line."""

    damage: Fraction = Fraction()
    down: Fraction = Fraction()
    dead: Fraction = Fraction()


@define
class Odds:
    branches: int  # followed exactly
    samples: int
    margin: float  # how far off any chance may be, at 95% confidence; 0 if it is exact
    success: Fraction | None = None  # None for a line on which no rule gives a verdict
    outcomes: dict[str, Fraction] = Factory(lambda: defaultdict(Fraction))
    harm: dict[str, Harm] = Factory(lambda: defaultdict(Harm))
    totals: dict[int, Fraction] = Factory(lambda: defaultdict(Fraction))  # of a `roll`
    passes: dict[str, Fraction] = Factory(lambda: defaultdict(Fraction))  # of checks and saves
    assumed: list[Asked] = Factory(list)  # each was given its first option


class _Ending(NamedTuple):
    verdict: tuple[bool, str] | None
    damage: tuple[tuple[str, int], ...]
    down: tuple[str, ...]
    dead: tuple[str, ...]
    questions: tuple[Asked, ...]
    total: int | None
    checks: tuple[tuple[str, bool], ...]


def odds_of(
    state: FightState, rules: Ruleset, command: Declare, step: int, heed: Callable[[], None] = lambda: None
) -> Odds:
    """Raises Refused if the line would be. `heed` is called before each play, and may raise to stop it."""

    def play(faces: FaceSource) -> Play:
        heed()
        return dry_run(state.copy(), rules, command, step, faces)

    tree = Tree(play, partial(_ending, Scene(state, rules), command.action))
    margin = Z_95 * float(tree.sampled) / (2 * sqrt(tree.samples)) if tree.samples else 0.0
    odds = Odds(tree.branches, tree.samples, margin)
    for ending, chance in tree.chances.items():
        if ending.verdict:
            success, outcome = ending.verdict
            odds.success = (odds.success or 0) + chance * success
            odds.outcomes[outcome] += chance
        if ending.total is not None:
            odds.totals[ending.total] += chance
        for name, success in ending.checks:
            odds.passes[name] += chance * success
        for name, amount in ending.damage:
            odds.harm[name].damage += chance * amount
        for name in ending.down:
            odds.harm[name].down += chance
        for name in ending.dead:
            odds.harm[name].dead += chance
        odds.assumed += [asked for asked in ending.questions if asked not in odds.assumed]
    return odds


def _ending(before: Scene, action: Action, play: Play) -> _Ending:
    def newly(trait: str) -> tuple[str, ...]:
        return tuple([name for name in touched if play.has(name, trait) and not before.has(name, trait)])

    touched = sorted(play.touched)
    verdicts = [event for event in play.events if type(event) is Resolved]
    checks: dict[str, bool] = {}  # each one's first: its check, or its save against a power
    for each in verdicts:
        is_named = action.verb == "check" and each.actor in action.targets
        if each.actor and (is_named or (action.verb == "cast" and each.rule == "check")):
            checks.setdefault(each.actor, each.success)
    return _Ending(
        _verdict(action, verdicts),
        tuple([(event.target, event.amount) for event in play.events if type(event) is Damaged]),
        newly(DOWN),
        newly(DEAD),
        tuple([event for event in play.events if type(event) is Asked]),
        rolls_in(play.events)[0].total if action.verb == "roll" else None,
        tuple(checks.items()),
    )


def _verdict(action: Action, verdicts: list[Resolved]) -> tuple[bool, str] | None:
    """That of the verb's own rule, or else of the last rule that judged the actor. One success is enough."""
    actors = action.targets if action.verb == "check" and action.targets else (action.actor,)
    own = [verdict for verdict in verdicts if verdict.actor in actors]
    if not own:
        return None
    rule = action.verb if any(verdict.rule == action.verb for verdict in own) else own[-1].rule
    best = max((verdict for verdict in own if verdict.rule == rule), key=lambda verdict: verdict.success)
    return best.success, best.outcome
