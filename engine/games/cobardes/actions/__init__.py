"""The book's actions, each with the conditions that it causes."""

from . import (
    aid,
    aim,
    attacks,
    block,
    charge,
    disarm,
    explosives,
    grapple,
    hands,
    moving,
    other,
    riding,
    stances,
    trip,
    wits,
)

MODULES = (
    aid,
    aim,
    attacks,
    block,
    charge,
    disarm,
    explosives,
    grapple,
    hands,
    moving,
    other,
    riding,
    stances,
    trip,
    wits,
)
