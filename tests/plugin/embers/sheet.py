"""What the game adds to sheets and weapons."""

from attrs import frozen

from asalto.engine.rules import Arrival, Dice, Length, Natural, Play, Positive, Rule, counters, on

SPARKS = "sparks"  # the counter that pays for all magic


@frozen
class Burst:
    dice: Dice
    radius: Length


@frozen
class Flare:
    burst: Burst
    dc: Positive = Positive(12)


@frozen
class SheetFields:
    sparks: Natural = Natural(0)
    flare: Flare | None = None
    shield: bool = False
    loyal: bool = False


@frozen
class WeaponFields:
    barbs: Natural = Natural(0)


class Kindling(Rule):
    @on(Arrival)
    def fill(self, play: Play, moment: Arrival) -> None:
        if sparks := play.fields(moment.subject, SheetFields).sparks:
            counters.set_to(play, moment.subject, SPARKS, sparks)
