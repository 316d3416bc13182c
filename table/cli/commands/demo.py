"""`asalto demo`: a game's own scenario and script, through the same dispatcher as any other fight."""

from contextlib import closing
from pathlib import Path

import click

from ....engine import Encounter, registry
from ....engine.encounter import referee_of
from ....engine.referee import Referee
from ....engine.scenarios import load_scenario
from ....events.store.places import Place
from ....replays import audit
from ....replays.narration.phrases import Told
from ....replays.narration.replay import replay_rows
from ...screens import rows_text, state_text
from ...screens.spans import WIDTH
from ...service.dispatch import Dispatcher
from ...texts import TEXT, CallError
from ..base import show, subcommand
from ..fights import fight_place, store_option
from .audit import verdict_lines

FIRST_GAME = "cobardes"
SEED = "asalto"


@subcommand("demo")
@click.argument("game", type=click.Choice(registry.names(), case_sensitive=False), default=FIRST_GAME)
@click.option("--save", type=fight_place, metavar="FIGHT")
@store_option
def command(game: str, save: Place | None, language: str) -> int:
    folder = registry.load(game).folder
    if not _has_demo(folder):
        raise CallError(TEXT("demo.none", game=game))
    with closing(Encounter(Referee.create(load_scenario(folder / "demo.toml"), save, SEED))) as fight:
        tour = _Tour(fight, language)
        for row in (folder / "demo.txt").read_text(encoding="utf-8").splitlines():
            tour.follow(row)
    other = next(each.id for each in registry.working() if each.id != game and _has_demo(each.folder))
    farewell = TEXT("demo.saved" if save else "demo.go-on", game=game, other=other, path=save and save.name)
    show("\n" + farewell.say(language))
    return 0 if tour.passed else 1


def _has_demo(folder: Path) -> bool:
    return (folder / "demo.txt").exists()


def _in_short(rows: list[Told]) -> list[Told]:
    """What was said and what came of it. Details are kept only where nothing else came of it."""
    main = [row for row in rows if row.style not in ("roll", "detail", "turn", "note")]
    return main if len(main) > 1 else [row for row in rows if row.style != "turn"]


class _Tour:
    def __init__(self, fight: Encounter, language: str) -> None:
        self.fight, self.language = fight, language
        self.dispatcher = Dispatcher(referee_of(fight))
        self.passed = False

    def follow(self, row: str) -> None:
        """A row is a line to play and tell in short, unless it starts with one of these."""
        timeline, language = self.dispatcher.referee.timeline, self.language
        match row.split():
            case ["@say", caption]:
                key, own = f"demo.{caption}", self.dispatcher.words.text
                show("\n" + click.wrap_text((own if key in own else TEXT)(key).say(language), WIDTH))
            case ["@table"]:
                show(state_text(timeline.state, language))
            case ["@replay", number]:
                rows = replay_rows(timeline.history, self.dispatcher.words, int(number))
                self.tell([row for row in rows if row.style not in ("detail", "turn")])
            case ["@audit"]:
                report = audit(self.fight, language=language)
                for line in verdict_lines(report, language):
                    show(click.wrap_text(line, WIDTH, subsequent_indent="    "))
                self.passed = report.ok
            case ["@quiet", *words]:
                self.play(" ".join(words))
            case ["@full", *words]:
                self.tell(self.play(" ".join(words)))
            case _:
                self.tell(_in_short(self.play(row)))

    def play(self, line: str) -> list[Told]:
        """After a bar it may come again in Spanish, for where `explain` quotes it."""
        english, _, spanish = line.partition(" | ")
        reply = self.dispatcher.handle(
            spanish if spanish and self.language == "es" else english, self.language
        )
        if reply.refusal:
            raise reply.refusal
        return list(reply.rows)

    def tell(self, rows: list[Told]) -> None:
        if rows:
            show(rows_text(rows, self.language, WIDTH))
