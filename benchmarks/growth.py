"""How costs grow with the length of the fight."""

import os
import shutil
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from random import Random

from asalto.engine import Encounter
from asalto.engine.encounter import referee_of
from asalto.engine.referee import Referee
from asalto.projections.state import state_of
from asalto.table import cli

from .fights import ARMS, Workshop, skirmish
from .timing import Row, Side, against, alternately, cpu_seconds, seconds

_LINE = "force Red 2: attack Blue 2"


def everyday_work(workshop: Workshop) -> Iterator[Row]:
    def on_disk(size: int) -> Callable[[], Encounter]:
        return partial(Encounter.open, workshop.copy(size))

    def in_memory(size: int) -> Callable[[], Encounter]:
        place = workshop.in_memory(size)
        return lambda: Encounter(Referee(place))

    for place, opener in (("on disk", on_disk), ("in memory", in_memory)):
        open_long, open_short = opener(workshop.long), opener(workshop.short)
        with open_long() as long, open_short() as short:
            pairs = {
                "Open": (_opening(open_long), _opening(open_short)),
                "The state at any step": (_looking_back(long), _looking_back(short)),
                "One line": (_line(long), _line(short)),
                "Undo": (_undo(long), _undo(short)),
            }
            for work, sides in pairs.items():
                slow, fast = alternately(*sides, times=workshop.fewer(300))
                sizes = f"{workshop.long:,} against {workshop.short:,} events"
                yield Row(f"{work}, {place}: {sizes}", against(slow, fast), slow / fast, at_most=1.5)


def _opening(opener: Callable[[], Encounter]) -> Side:
    def look() -> None:
        with opener() as fight:
            assert fight.state.round

    return partial(seconds, look)


def _looking_back(fight: Encounter) -> Side:
    history, random = referee_of(fight).timeline.history, Random(0)
    newest = history.log.length()

    def look(step: int) -> None:
        state_of(history.state_at(history.cursor_as_of(step).head))

    return lambda: seconds(look, random.randint(1, newest))


def _line(fight: Encounter) -> Side:
    """Each is undone again, so that the short fight's chain of steps in force stays short."""

    def side() -> float:
        took = seconds(fight.do, _LINE)
        fight.undo()
        return took

    return side


def _undo(fight: Encounter) -> Side:
    def side() -> float:
        fight.do(_LINE)
        return seconds(fight.undo)

    return side


def redoing(workshop: Workshop) -> Iterator[Row]:
    def undone(fight: Encounter) -> Encounter:
        fight.do("undo to 1")
        return fight

    def on_disk(size: int) -> Encounter:
        return Encounter.open(workshop.copy(size))

    def in_memory(size: int) -> Encounter:
        return Encounter(Referee(workshop.in_memory(size)))

    for place, opened in (("on disk", on_disk), ("in memory", in_memory)):
        with undone(opened(workshop.long)) as long, undone(opened(workshop.short)) as short:
            sides = partial(seconds, long.redo), partial(seconds, short.redo)
            slow, fast = alternately(*sides, times=workshop.fewer(100))
        sizes = f"{workshop.long:,} against {workshop.short:,} events"
        work = f"One `redo` after undoing everything, {place}: {sizes}"
        yield Row(work, against(slow, fast), slow / fast, at_most=1.5)


def early_corrections(workshop: Workshop) -> Iterator[Row]:
    """The same early line is amended over and over, each time by a program that has just opened the fight."""

    def amending(earlier: int) -> Side:
        with Encounter.open(path := workshop.copy(workshop.short)) as fight:
            step = fight.do("insert 3 damage Red 1 1").step + 1
            for count in range(earlier):
                fight.do(f"amend {step} damage Red 1 {count + 2}")

        def side() -> float:
            with Encounter.open(shutil.copyfile(path, workshop.new_path())) as fight:
                return cpu_seconds(fight.do, f"amend {step} damage Red 1 1")

        return side

    many = workshop.fewer(100)
    late, early = alternately(amending(many - 1), amending(0), times=workshop.fewer(10))
    work = f"An early correction of {workshop.short:,} events, in CPU time: number {many} against the first"
    yield Row(work, against(late, early), late / early, at_most=1.5)


def export_memory(workshop: Workshop) -> Iterator[Row]:
    def peak(size: int, form: str) -> int:
        fight = workshop.fight(size)
        tracemalloc.start()
        run_command("export", fight, "--format", form)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    for form in ("jsonl", "csv"):
        peak(workshop.short, form)  # so that imports and catalogues are not counted
        large, small = peak(workshop.long, form), peak(workshop.medium, form)
        work = f"Peak memory of `export`, {form}: {workshop.long:,} against {workshop.medium:,} events"
        yield Row(work, f"{large // 1000:,} kB against {small // 1000:,} kB", large / small, at_most=1.2)


def whole_log_work(workshop: Workshop) -> Iterator[Row]:
    def auditing(size: int) -> Side:
        return partial(seconds, run_command, "audit", workshop.fight(size))

    def importing(size: int) -> Side:
        run_command("export", workshop.fight(size), output=(stream := workshop.new_path(".jsonl")))
        return lambda: seconds(run_command, "import", stream, workshop.new_path())

    def correcting(size: int) -> Side:
        def side() -> float:
            with Encounter.open(workshop.copy(size)) as fight:
                return seconds(fight.do, "insert 3 damage Red 1 1")

        return side

    for work, side_for in (("`audit`", auditing), ("`import`", importing), ("A correction", correcting)):
        long, medium = alternately(side_for(workshop.long), side_for(workshop.medium), times=3)
        sizes = f"{workshop.long:,} against {workshop.medium:,} events"
        yield Row(f"{work}: {sizes}", against(long, medium), long / medium, at_most=12)


def correction_with_nobody_left(workshop: Workshop) -> Iterator[Row]:
    """Every later turn is dropped, and every later round is passed empty."""

    def correcting(game: str, steps: int) -> Side:
        path = workshop.new_path()
        with Encounter.create(skirmish(game, 10, 20, hp=10), path, seed="bench") as fight:
            fight.do("start")
            while fight.do("next").step < steps:
                pass

        def side() -> float:
            with Encounter.open(shutil.copyfile(path, workshop.new_path())) as fight:
                return cpu_seconds(fight.do, "insert 3 apply all red, all blue dead")

        return side

    many, few = workshop.fewer(8_000), workshop.fewer(800)  # both write enough to keep the players' view
    for game in ARMS:
        long, short = alternately(correcting(game, many), correcting(game, few), times=3)
        work = f"A correction that leaves nobody to act, {game}, in CPU time: {many:,} against {few:,} steps"
        yield Row(work, against(long, short), long / short, at_most=12)


def run_command(*arguments: object, output: Path = Path(os.devnull)) -> None:
    """The command line, in this process."""
    with output.open("w", encoding="utf-8") as file, redirect_stdout(file):
        if status := cli.run([str(argument) for argument in arguments]):
            raise AssertionError(f"asalto {arguments[0]} ended with status {status}")
