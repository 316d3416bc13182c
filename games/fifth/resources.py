"""The counters that follow from a sheet: spell slots, legendary actions, hit dice and features' uses."""

from collections.abc import Callable

from ...engine.rules import Arrival, Contents, Play, Rule, Scene, SheetChange, TurnStart, counters, on
from ...events import CounterSet
from .sheet import fields_of, has_feature, level_of
from .tags import LEGENDARY

HIT_DICE = "hit-dice"
SLOT_LEVELS = range(1, 10)
BARDS_RECOVER_FROM = 5  # their level


def _gained_at(*levels: int) -> Callable[[Scene, str], int]:
    return lambda scene, name: max(1, sum(level <= level_of(scene, name) for level in levels))


_USES: dict[str, tuple[str, Callable[[Scene, str], int]]] = {
    "rage": ("rage", _gained_at(1, 1, 3, 6, 12, 17)),
    "second-wind": ("second-wind", _gained_at(1, 1, 4, 10)),
    "action-surge": ("action-surge", _gained_at(2, 17)),
    "bardic-inspiration": ("bardic-inspiration", lambda scene, name: max(1, scene.ability(name, "cha"))),
    "lay-on-hands": ("lay-on-hands", lambda scene, name: 5 * level_of(scene, name)),
    **dict.fromkeys(("flurry-of-blows", "patient-defense", "step-of-the-wind"), ("focus", level_of)),
}
"""By feature: its counter, and what that holds."""


def slot(level: int) -> str:
    return f"slot-{level}"


_FOLLOWS = {
    **dict.fromkeys(map(slot, SLOT_LEVELS), ("slots",)),
    LEGENDARY: (LEGENDARY,),
    "bardic-inspiration": ("abilities.cha", "modifiers.cha"),
}
"""The fields that a counter follows, where that is not `level`."""


def regained_in_an_hour(scene: Scene, name: str) -> dict[str, int | None]:
    """By counter: so many, or all."""
    regained: dict[str, int | None] = {"rage": 1, "second-wind": 1, "action-surge": None, "focus": None}
    if level_of(scene, name) >= BARDS_RECOVER_FROM:
        regained["bardic-inspiration"] = None
    if has_feature(scene, name, "pact-magic"):
        regained |= dict.fromkeys(map(slot, SLOT_LEVELS))
    return regained


def _due(scene: Scene, name: str) -> dict[str, int]:
    own = fields_of(scene, name)
    due: dict[str, int] = {slot(level): count for level, count in zip(SLOT_LEVELS, own.slots, strict=False)}
    due |= {LEGENDARY: own.legendary, HIT_DICE: level_of(scene, name) if own.hit_die else 0}
    for feature, (counter, amount) in _USES.items():
        if has_feature(scene, name, feature):
            due[counter] = amount(scene, name)
    return due


class Resources(Rule):
    @on(Arrival)
    def stock(self, play: Play, moment: Arrival | SheetChange) -> None:
        """A counter that the sheet gives itself stands."""
        name = moment.subject
        for counter, amount in _due(play, name).items():
            if amount and counter not in play.state.counters.full.get(name, {}):
                counters.set_to(play, name, counter, amount)

    @on(SheetChange)
    def restock(self, play: Play, moment: SheetChange) -> None:
        """What has been spent stays spent."""
        name = moment.subject
        due = dict.fromkeys(map(slot, SLOT_LEVELS), 0) | _due(play, name)
        for counter, full in play.state.counters.full.get(name, {}).items():
            if (
                moment.field in _FOLLOWS.get(counter, ("level",))
                and (amount := due.get(counter, full)) != full
            ):
                spent = full - counters.left(play, name, counter)
                play.emit(CounterSet(name, counter, max(0, amount - spent), amount))
        self.stock(play, moment)

    @on(TurnStart)
    def regain_legendary(self, play: Play, moment: TurnStart) -> None:
        name = moment.subject
        full = play.state.counters.full.get(name, {}).get(LEGENDARY, 0)
        if counters.left(play, name, LEGENDARY) < full:
            counters.set_to(play, name, LEGENDARY, full)


CONTENTS: Contents = (Resources,)
