"""`asalto audit`."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import click
import msgspec

from ....engine import registry
from ....engine.errors import TEXT as ENGINE_TEXT
from ....events.store.places import Place, locate
from ....events.text import say
from ....replays import AuditReport, Intervention
from ....replays.auditing.running import audit_at
from ...texts import TEXT
from ..base import FILE, json_option, show, subcommand, write_json
from ..fights import fight_argument

Key = TypeVar("Key")

_MOST_FINDINGS = 10
_MOST_ROUNDS = 12
_MOST_STEPS = 6


@subcommand("audit")
@fight_argument
@click.option("--seal", "seals", metavar="CODE", multiple=True)
@click.option("--seen", type=FILE, metavar="PLAYERS.jsonl")
@json_option
def command(fight: Place, seals: tuple[str, ...], seen: Path | None, as_json: bool, language: str) -> int:
    is_export = fight.name.endswith(".jsonl") and Path(fight.name).is_file()  # also where a store is given
    report = audit_at(locate(fight.name) if is_export else fight, seals, language, seen)
    if as_json:
        write_json(msgspec.json.encode(report))
    else:
        show("\n".join([*verdict_lines(report, language), *_unchecked_lines(report, language)]))
    return 0 if report.ok else 1


def verdict_lines(report: AuditReport, language: str) -> Iterator[str]:
    """The report, without what it could not check."""
    if report.ok:
        yield _say(
            "passed" if report.view == "full" else "players-passed",
            language,
            steps=report.steps,
            played=report.steps_checked,
            rolls=report.rolls_checked,
        )
        if report.events_seen:
            yield _say("seen", language, count=report.events_seen)
        yield _say("seal", language, seal=report.seal)
    else:
        yield _say("failed", language)
        yield from (f"  {line}" for line in _findings(report, language))
    if report.interventions:
        yield _say("interventions", language)
        yield from (f"  {line}" for line in _interventions(report, language))


def _findings(report: AuditReport, language: str) -> Iterator[str]:
    for finding in report.findings[:_MOST_FINDINGS]:
        if finding.step:
            check = _say(finding.check, language)
            yield _say("finding", language, step=finding.step, check=check, text=finding.text)
        else:
            yield finding.text if finding.check == "seen" else finding.text[0].upper() + finding.text[1:]
    if len(report.findings) > _MOST_FINDINGS:
        yield _say("more", language, count=len(report.findings) - _MOST_FINDINGS)


def _interventions(report: AuditReport, language: str) -> Iterator[str]:
    """A line for each round, with the steps of each kind. Past so many rounds, a line for each kind."""
    rounds = _grouped(report.interventions, lambda each: -1 if each.round is None else each.round)
    if len(rounds) > _MOST_ROUNDS:
        yield from _by_kind(report.interventions, language)
        return
    for number, interventions in sorted(rounds.items()):
        when = _say("before-start" if number < 0 else "round", language, round=number)
        yield f"{when}: {'; '.join(_by_kind(interventions, language))}"


def _by_kind(interventions: Iterable[Intervention], language: str) -> Iterator[str]:
    for kind, alike in _grouped(interventions, lambda each: each.kind).items():
        steps = [
            _say("changing", language, step=each.step, target=each.target) if each.target else str(each.step)
            for each in alike[:_MOST_STEPS]
        ]
        more = [f"… (+{len(alike) - _MOST_STEPS})"] if len(alike) > _MOST_STEPS else []
        name = _say(kind, language) if f"audit.{kind}" in TEXT else say(_verb(kind), language)
        yield f"{name} {', '.join([*steps, *more])}"


def _verb(name: str) -> object:
    """A report does not name its game, so a game's own verb is said as the first that has it says it."""
    if f"verb.{name}" in ENGINE_TEXT:
        return ENGINE_TEXT.term(name, "verb")
    return next((game.text.term(name, "verb") for game in registry.working() if name in game.verbs), name)


def _grouped(
    interventions: Iterable[Intervention], key: Callable[[Intervention], Key]
) -> dict[Key, list[Intervention]]:
    groups: dict[Key, list[Intervention]] = {}
    for each in interventions:
        groups.setdefault(key(each), []).append(each)
    return groups


def _unchecked_lines(report: AuditReport, language: str) -> Iterator[str]:
    yield _say("unchecked", language)
    yield from (f"  {note}" for note in report.unchecked)


def _say(key: str, language: str, **facts: object) -> str:
    return TEXT(f"audit.{key}", **facts).say(language)
