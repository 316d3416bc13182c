"""Counters: what a combatant spends and regains outside its turns, such as luck or spell slots."""

from ...events import CounterSet
from ...events.text import plain
from .play import Play
from .scene import Scene


def left(scene: Scene, name: str, counter: str) -> int:
    return scene.state.counters.left.get(name, {}).get(counter, 0)


def label_of(scene: Scene, name: str, spelled: str) -> str:
    """As it was first written, whatever the case and accents now."""
    known = scene.state.counters.left.get(name, {})
    return next((label for label in known if plain(label) == plain(spelled)), spelled)


def set_to(play: Play, name: str, counter: str, amount: int) -> None:
    """The largest amount that it has been set to is its full one."""
    full = max(amount, play.state.counters.full.get(name, {}).get(counter, 0))
    play.emit(CounterSet(name, counter, amount, full))


def spend(play: Play, name: str, counter: str, amount: int = 1) -> None:
    """Refuses to spend more than is left."""
    if amount > (has := left(play, name, counter)):
        play.refuse(
            "counter-spent",
            name=name,
            counter=play.rules.text.term(counter, "word", "power"),
            needs=amount,
            has=has,
        )
    set_to(play, name, counter, has - amount)


def refill(play: Play, name: str) -> None:
    for counter, full in play.state.counters.full.get(name, {}).items():
        if left(play, name, counter) < full:
            set_to(play, name, counter, full)
