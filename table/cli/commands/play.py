"""`asalto play`."""

import shutil
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import click

from ....engine import Refused, registry
from ....engine.content import read_map_file
from ....engine.referee import Referee
from ....engine.rosters import load_pool, load_sequel
from ....engine.scenarios import Scenario, load_scenario
from ....events.store.places import Place
from ....events.text import Phrase
from ...screens import rows_text
from ...service.dispatch import Dispatcher
from ...texts import TEXT, CallError
from ..base import (
    FILE,
    at_most_one,
    complain,
    flush,
    json_option,
    show,
    subcommand,
    view_option,
    write_json,
)
from ..fights import fight_argument, fight_place
from ..input_lines import read_lines


@subcommand("play")
@fight_argument
@click.option("--scenario", type=FILE, metavar="FILE")
@click.option("--rules", type=click.Choice(registry.names(), case_sensitive=False))
@click.option("--map", "map_path", type=FILE, metavar="FILE")
@click.option("--from", "earlier", type=fight_place, metavar="FIGHT")
@click.option("--seed", metavar="TEXT")
@click.option("--roster", "rosters", type=FILE, metavar="FILE", multiple=True)
@json_option
@view_option
def command(
    fight: Place,
    scenario: Path | None,
    rules: str | None,
    map_path: Path | None,
    earlier: Place | None,
    seed: str | None,
    rosters: tuple[Path, ...],
    as_json: bool,
    view: str,
    language: str,
) -> int:
    if sys.stdin is None:
        raise CallError(TEXT("cli.no-input"))
    referee, notes = _open_or_create(fight, scenario, rules, map_path, earlier, seed, rosters)
    with closing(referee):
        dispatcher = Dispatcher(referee, view)
        if not as_json and sys.stdin.isatty() and sys.stdout.isatty():
            from ...terminal.loop import Prompt

            Prompt(dispatcher, language).run(notes)
            return 0
        for note in notes:
            complain(note.say(language))
        if as_json:
            for line in read_lines(sys.stdin.buffer):
                write_json(dispatcher.handle_json(line, language).to_json(language))
            return 0
        return _run_script(dispatcher, language)


def _open_or_create(
    fight: Place,
    scenario: Path | None,
    rules: str | None,
    map_path: Path | None,
    earlier: Place | None,
    seed: str | None,
    rosters: tuple[Path, ...],
) -> tuple[Referee, list[Phrase]]:
    """With the map laid, the rosters seated, and notes on both. A faulty file changes nothing."""
    at_most_one(scenario=scenario, rules=rules)
    notes: list[Phrase] = []
    with ExitStack() as on_failure:
        if fight.exists():
            only_new = {"--scenario": scenario, "--rules": rules, "--from": earlier, "--seed": seed}
            for option, value in only_new.items():
                if value is not None:
                    raise CallError(TEXT("cli.already-a-fight", path=fight, option=option))
            referee = on_failure.enter_context(closing(Referee.open(fight)))
            read = [load_pool(path, referee.rules, referee.timeline.state.gear.weapons) for path in rosters]
            if map_path:
                notes.append(_lay_map(referee, map_path))
        else:
            map_file = read_map_file(map_path) if map_path else None
            plan = Scenario(registry.load(rules)) if rules else None
            if scenario:
                plan = load_scenario(scenario, map_file)
            read = []
            if earlier:
                plan, survivors = load_sequel(earlier, plan)
                read.append(survivors)
            if plan is None:
                raise CallError(TEXT("cli.no-fight-yet", path=fight))
            if map_file and not scenario:
                plan = plan.on_map(map_file)
            read += [load_pool(path, plan.rules, plan.weapons) for path in rosters]
            referee = Referee.create(plan, fight, seed)
        on_failure.pop_all()
    for pool, roster_notes in read:
        referee.add_roster(pool)
        notes += roster_notes
    return referee, notes


def _lay_map(referee: Referee, path: Path) -> Phrase:
    map_file = read_map_file(path)
    referee.lay_map(f"map {click.format_filename(path, shorten=True)}", map_file)
    return TEXT("cli.map-laid", path=path, width=map_file.width, height=map_file.height)


def _run_script(dispatcher: Dispatcher, language: str) -> int:
    # A pipe gets each row whole, for `grep`.
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    for number, line in enumerate(read_lines(sys.stdin.buffer), 1):
        reply = dispatcher.handle(line, language)
        if reply.refusal:
            complain(TEXT("cli.line-refused", number=number, reason=reply.refusal.message).say(language))
            return 1 if isinstance(reply.refusal, Refused) else 2  # the file's fault, not the line's
        if reply.rows:
            show(rows_text(reply.rows, language, width))
            flush()
    return 0
