"""`asalto audit`."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import click
import msgspec

from ...replays import AuditReport, audit
from ..texts import TEXT
from .base import fight_argument, json_option, show, subcommand, write_json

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
        show("\n".join(report_lines(report, language)))
    return 0 if report.ok else 1


def report_lines(report: AuditReport, language: str) -> Iterator[str]:
    def say(key: str, **facts: object) -> str:
        return TEXT(f"audit.{key}", **facts).say(language)

    yield say("passed", steps=report.steps, rolls=report.rolls_checked) if report.ok else say("failed")
    for step, check, text in map(msgspec.structs.astuple, report.findings[:_MOST_FINDINGS]):
        yield "  " + (
            say("finding", step=step, check=say(check), text=text) if step else text[0].upper() + text[1:]
        )
    if len(report.findings) > _MOST_FINDINGS:
        yield "  " + say("more", count=len(report.findings) - _MOST_FINDINGS)
    if report.ok:
        yield say("seal", seal=report.seal)
    if report.interventions:
        yield say("interventions")
    by_round = sorted(report.interventions, key=lambda each: -1 if each.round is None else each.round)
    for number, interventions in groupby(by_round, key=lambda each: each.round):
        steps: dict[str, list[str]] = {}
        for each in interventions:
            steps.setdefault(each.kind, []).append(str(each.step))
        listed = "; ".join(f"{say(kind)} {', '.join(numbers)}" for kind, numbers in steps.items())
        yield f"  {say('before-start') if number is None else say('round', round=number)}: {listed}"
    yield say("unchecked")
    yield from (f"  {note}" for note in report.unchecked)
