"""Chances and averages for people to read."""

from fractions import Fraction

from ..events.text import Message
from .texts import TEXT


def percent(chance: Fraction | float) -> Message:
    """To one decimal, which never rounds the possible to 0 or the uncertain to 100."""
    figure = round(float(chance) * 100, 1)
    if figure == 0 < chance:
        return TEXT("figure.under", percent=TEXT("figure.percent", figure=0.1))
    if figure == 100 and chance < 1:
        return TEXT("figure.over", percent=TEXT("figure.percent", figure=99.9))
    return TEXT("figure.percent", figure=figure)
