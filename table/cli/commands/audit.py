"""`asalto audit`."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import click
import msgspec

from ....replays import AuditReport, audit
from ...texts import TEXT
from ..base import fight_argument, json_option, show, subcommand, write_json

_MOST_FINDINGS = 10


@subcommand("audit")
@fight_argument
@click.option("--seal", "seals", metavar="CODE", multiple=True)
@json_option
def command(fight: Path, seals: tuple[str, ...], as_json: bool, language: str) -> int:
    report = audit(fight, seal=seals, language=language)
    if as_json:
        write_json(msgspec.json.encode(report))
    else:
        show("\n".join([*verdict_lines(report, language), *_unchecked_lines(report, language)]))
    return 0 if report.ok else 1


def verdict_lines(report: AuditReport, language: str) -> Iterator[str]:
    """The report, without what it could not check."""
    if report.ok:
        yield _say(
            "passed", language, steps=report.steps, played=report.steps_checked, rolls=report.rolls_checked
        )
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
            yield finding.text[0].upper() + finding.text[1:]
    if len(report.findings) > _MOST_FINDINGS:
        yield _say("more", language, count=len(report.findings) - _MOST_FINDINGS)


def _interventions(report: AuditReport, language: str) -> Iterator[str]:
    """A line for each round, with the steps of each kind."""
    by_round = sorted(report.interventions, key=lambda each: -1 if each.round is None else each.round)
    for number, interventions in groupby(by_round, key=lambda each: each.round):
        steps: dict[str, list[str]] = {}
        for each in interventions:
            steps.setdefault(each.kind, []).append(str(each.step))
        when = _say("before-start" if number is None else "round", language, round=number)
        listed = "; ".join(f"{_say(kind, language)} {', '.join(numbers)}" for kind, numbers in steps.items())
        yield f"{when}: {listed}"


def _unchecked_lines(report: AuditReport, language: str) -> Iterator[str]:
    yield _say("unchecked", language)
    yield from (f"  {note}" for note in report.unchecked)


def _say(key: str, language: str, **facts: object) -> str:
    return TEXT(f"audit.{key}", **facts).say(language)
