"""`odds LINE`."""

from ....engine.language import parse_declaration
from ....events.text import Phrase
from ....projections.fold import FightState
from ....replays.forecast.odds import Harm, Odds, odds_of
from ....replays.narration.phrases import Told, Wording
from ...figures import percent
from ...texts import TEXT
from ..replies import QueryResult
from . import QueryContext

_MOST_TOTALS = 12


def answer(context: QueryContext) -> QueryResult:
    referee, state = context.referee, context.timeline.state
    command = parse_declaration(context.query.rest, referee.scope(context.request))
    odds = odds_of(state, referee.rules, command, context.timeline.next_step)
    named = (command.action.inner or command.action).targets
    rows = [Told("verdict", phrase) for phrase in findings_of(odds, state)]
    rows += [Told("detail", phrase) for phrase in _method(odds, context.words)]
    return QueryResult(rows, _result(odds, state, next(iter(named or odds.harm), None)))


def findings_of(odds: Odds, state: FightState) -> list[Phrase]:
    findings: list[Phrase] = []
    if odds.totals:
        findings += _of_totals(odds)
    if len(odds.passes) > 1 or odds.success is None:
        findings += [
            TEXT("odds.passes", name=state.combatants.name_of(name), chance=percent(chance))
            for name, chance in odds.passes.items()
        ]
    else:
        findings.append(TEXT("odds.success", chance=percent(odds.success)))
    for name, harm in sorted(odds.harm.items(), key=lambda pair: -pair[1].damage):
        parts = [TEXT("odds.damage", amount=round(float(harm.damage), 2))]
        if harm.down or not (harm.dead or _keeps_own_count(state, name)):
            parts.append(TEXT("odds.down", chance=percent(harm.down)))
        if harm.dead:
            parts.append(TEXT("odds.dead", chance=percent(harm.dead)))
        findings.append(TEXT("odds.harm", name=state.combatants.name_of(name), parts=parts))
    return findings or [TEXT("odds.nothing-at-stake")]


def _of_totals(odds: Odds) -> list[Phrase]:
    """The mean, and the chance of reaching each total; of many totals, a few at even steps."""
    mean = sum(total * chance for total, chance in odds.totals.items())
    totals = sorted(odds.totals)[1:]
    reached = [
        TEXT("odds.at-least", total=least, chance=percent(sum(odds.totals[t] for t in totals if t >= least)))
        for least in totals[:: len(totals) // _MOST_TOTALS + 1]
    ]
    return [TEXT("odds.mean", amount=round(float(mean), 2)), *reached]


def _method(odds: Odds, words: Wording) -> list[Phrase]:
    notes: list[Phrase] = [
        TEXT(
            "odds.assumed",
            name=words.who(asked.to),
            answer=words.text.term(asked.options[0], "word"),
            others=[words.text.term(option, "word") for option in asked.options[1:]],
        )
        for asked in odds.assumed
    ]
    if odds.samples:
        margin = max(0.1, round(100 * odds.margin, 1))
        return [*notes, TEXT("odds.sampled", samples=odds.samples, margin=margin)]
    return [*notes, TEXT("odds.exact", branches=odds.branches)]


def _result(odds: Odds, state: FightState, target: str | None) -> dict[str, object]:
    def figures(name: str | None) -> dict[str, float | None]:
        harm = odds.harm.get(name or "", Harm())
        is_known = name is not None and bool(harm.down or not _keeps_own_count(state, name))
        return {
            "damage": float(harm.damage),
            "down": float(harm.down) if is_known else None,
            "dead": float(harm.dead) if is_known else None,
        }

    return {
        "success": None if odds.success is None else float(odds.success),
        "outcomes": {outcome: float(chance) for outcome, chance in odds.outcomes.items()},
        "target": target,
        **figures(target),
        "combatants": {name: figures(name) for name in odds.harm},
        "totals": {str(total): float(chance) for total, chance in sorted(odds.totals.items())},
        "passes": {name: float(chance) for name, chance in odds.passes.items()},
        "assumed": [{"question": q.question, "to": q.to, "answer": q.options[0]} for q in odds.assumed],
        "exact": not odds.samples,
        "branches": odds.branches,
        "samples": odds.samples,
        "margin": odds.margin,
    }


def _keeps_own_count(state: FightState, name: str) -> bool:
    return state.health.hp.get(name) is None
