"""`asalto play`."""

import sys
from contextlib import closing
from pathlib import Path

import click

from ...engine import games
from ...engine.referee import Referee
from ...engine.scenarios.scenario import Scenario, load_scenario
from ..dispatch import Dispatcher
from ..input_lines import read_lines
from ..screens import rows_text
from ..texts import TEXT, CallError
from .base import (
    FILE,
    at_most_one,
    complain,
    fight_argument,
    json_option,
    show,
    subcommand,
    view_option,
    write_json,
)


@subcommand("play")
@fight_argument
@click.option("--scenario", type=FILE, metavar="FILE")
@click.option("--rules", type=click.Choice(games.names(), case_sensitive=False))
@click.option("--seed", metavar="TEXT")
@click.option("--roster", "rosters", type=FILE, metavar="FILE", multiple=True)
@json_option
@view_option
def command(
    fight: Path,
    scenario: Path | None,
    rules: str | None,
    seed: str | None,
    rosters: tuple[Path, ...],
    as_json: bool,
    view: str,
    language: str,
) -> int:
    with closing(_open_or_create(fight, scenario, rules, seed)) as referee:
        dispatcher = Dispatcher(referee, view)
        if as_json:
            for line in read_lines(sys.stdin.buffer):
                write_json(dispatcher.handle_json(line, language).to_json(language))
            return 0
        return _run_script(dispatcher, language)


def _open_or_create(fight: Path, scenario: Path | None, rules: str | None, seed: str | None) -> Referee:
    at_most_one(scenario=scenario, rules=rules)
    if fight.exists():
        for option, value in (("--scenario", scenario), ("--rules", rules), ("--seed", seed)):
            if value is not None:
                raise CallError(TEXT("cli.already-a-fight", path=fight, option=option))
        return Referee.open(fight)
    if scenario is None and rules is None:
        raise CallError(TEXT("cli.no-fight-yet", path=fight))
    return Referee.create(
        load_scenario(scenario) if scenario else Scenario(games.load(rules or "")), fight, seed
    )


def _run_script(dispatcher: Dispatcher, language: str) -> int:
    for number, line in enumerate(read_lines(sys.stdin.buffer), 1):
        reply = dispatcher.handle(line, language)
        if reply.refusal:
            complain(TEXT("cli.line-refused", number=number, reason=reply.refusal.message).say(language))
            return 1
        if reply.rows:
            show(rows_text(reply.rows, language))
            sys.stdout.flush()
    return 0
