"""Each event as a row of text. Bookkeeping, such as budgets and countdowns, is passed over."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from ... import events as e
from .phrases import Told, Wording
from .rows import course, effects, field, rolls
from .rows.plain import plain

_TELLERS: dict[type[e.Event], Callable[[Any, Wording], Told | None]] = {
    e.FightOpened: course.opened,
    e.Declared: course.declared,
    e.Asked: course.asked,
    e.Answered: course.answered,
    e.Revised: course.revised,
    e.Disputed: course.disputed,
    e.Settled: course.settled,
    e.Noted: course.noted,
    e.RoundStarted: course.round_started,
    e.Activated: course.activated,
    e.FightWon: course.won,
    e.Rolled: rolls.rolled,
    e.Resolved: rolls.resolved,
    e.Reminded: rolls.reminded,
    e.Damaged: effects.damaged,
    e.Healed: effects.healed,
    e.HealthSet: effects.health_set,
    e.CounterSet: effects.counter_set,
    e.EffectApplied: effects.applied,
    e.EffectEnded: effects.ended,
    e.Joined: field.joined,
    e.Moved: field.moved,
    e.SheetChanged: field.sheet_changed,
    e.WeaponLost: field.weapon_lost,
    e.AmmoChanged: field.ammo_changed,
    e.HandsChanged: field.hands_changed,
    e.OrderSet: plain("order"),
    e.InitiativeSet: plain("initiative"),
    e.FightEnded: plain("ended"),
    e.SeedCommitted: plain("seed-committed"),
    e.SeedRevealed: plain("seed-revealed"),
    e.OptionSet: field.option_set,
    e.DistanceSet: plain("distance"),
    e.MapLaid: field.map_laid,
    e.MapRemoved: plain("map-removed"),
    e.Left: plain("left"),
    e.Renamed: plain("renamed"),
    e.Disguised: plain("disguised"),
    e.PowerGained: plain("power-gained"),
    e.PowerLost: plain("power-lost"),
    e.Concealed: plain("concealed"),
    e.Revealed: plain("revealed"),
    e.SideChanged: plain("side-changed"),
    e.WeaponGained: plain("weapon-gained"),
    e.WeaponWorn: plain("weapon-worn"),
}


def tell(event: e.Event, words: Wording) -> Told | None:
    teller = _TELLERS.get(type(event))
    if teller is None:
        return None
    # These say which name gave way to which, and a line's own wording sees to its names.
    return teller(
        event if isinstance(event, e.Renamed | e.Disguised | e.Declared) else words.named(event), words
    )


def narrate(events: Iterable[e.Event], words: Wording) -> Iterator[Told]:
    previous = None
    waiting = None  # whose line this is, until some turn begins or is put off
    sets_powers = False  # the list that such a line sets says it all
    arrived: set[str] = set()  # by this line; their full counters are no news
    for event in _without_rejoining(events):
        if isinstance(event, e.Joined):
            arrived.add(event.entrant.name)
        elif (sets_powers and isinstance(event, e.PowerGained | e.PowerLost)) or (
            isinstance(event, e.CounterSet) and event.target in arrived and event.left == event.full
        ):
            continue
        if isinstance(event, e.Declared):
            waiting, arrived = event.action.actor, set()
            sets_powers = event.action.verb == "set" and event.action.subject in words.rules.power_lists
        elif isinstance(event, e.TurnStarted | e.TurnDelayed | e.RoundStarted):
            waiting = None
        if waiting and (told := course.cut_short(previous, event, waiting, words)):
            yield told
        # The count that an initiative roll gives has just been told as its total.
        is_echo = isinstance(event, e.InitiativeSet) and isinstance(previous, e.Rolled)
        if not is_echo and (told := tell(event, words)):
            yield told
        previous = event


def _without_rejoining(events: Iterable[e.Event]) -> Iterator[e.Event]:
    """In the players' view, one who becomes theirs leaves and joins again with its sheet. That is no news."""
    for _, group in groupby(events, attrgetter("step")):
        step = list(group)
        left = {event.target for event in step if isinstance(event, e.Left)}
        back = left.intersection(event.entrant.name for event in step if isinstance(event, e.Joined))
        for event in step:
            is_leaving = isinstance(event, e.Left) and event.target in back
            if not (is_leaving or (isinstance(event, e.Joined) and event.entrant.name in back)):
                yield event
