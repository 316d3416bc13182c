"""Timing several sides fairly, and a row of the table."""

import gc
from collections.abc import Callable
from statistics import median
from time import perf_counter, process_time
from typing import NamedTuple, TypeAlias

Side: TypeAlias = Callable[[], float]
"""Does its work once, and returns the seconds that the part to be measured took."""


class Row(NamedTuple):
    work: str
    figures: str
    ratio: float
    at_least: float | None = None
    at_most: float | None = None
    sound: bool = True  # whatever else the target asks for

    def markdown(self) -> str:
        target, met = "", ""
        if self.at_least is not None:
            target, met = f"≥ {self.at_least:g}", self._verdict(self.ratio >= self.at_least)
        if self.at_most is not None:
            target, met = f"≤ {self.at_most:g}", self._verdict(self.ratio <= self.at_most)
        return f"| {self.work} | {self.figures} | {self.ratio:.2f} | {target} | {met} |"

    def _verdict(self, within: bool) -> str:
        return "yes" if within and self.sound else "**no**"


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    start = process_time()
    work(*arguments)
    return process_time() - start


def alternately(*sides: Side, times: int) -> list[float]:
    """Each side's median. They take turns, so that a slow spell of the machine falls on all of them."""
    gc.collect()
    rounds = [[side() for side in sides] for _ in range(times)]
    return [median(figures) for figures in zip(*rounds, strict=True)]


def against(one: float, other: float) -> str:
    return f"{duration(one)} against {duration(other)}"


def duration(span: float) -> str:
    return f"{span:.2f} s" if span >= 1 else f"{span * 1000:.3g} ms"
