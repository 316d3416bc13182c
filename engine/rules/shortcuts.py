"""What rules tell `odds` of their rolls, so that it need not follow every face. Play takes no notice."""

from typing import NamedTuple

from attrs import Factory, define

from ...events import Rolled


class Judged(NamedTuple):
    """A run of a play's events. Its rolls bear on the rest of the line only through the others in it."""

    start: int
    end: int
    typed_left: int  # how many of the line's own dice it left unused


@define
class Shortcuts:
    judged: list[Judged] = Factory(list)
    summed: list[list[Rolled]] = Factory(list)  # rolls in a row, of which rules see only the sum
