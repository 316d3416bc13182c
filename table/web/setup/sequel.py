"""What one fight hands on to the next: the party, the table's options and the players' seats."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import closing

from attrs import evolve
from msgspec import Struct

from ....engine.language import WrittenValue, name_key
from ....engine.referee import Referee
from ....engine.rosters import load_sequel, option_lines
from ....engine.rules import Ruleset
from ....events.store.keys import keys_of, set_seat
from ....events.store.log import Log
from ....events.store.places import Place
from ....events.text import say
from ....events.vocabulary.base import Value
from ...texts import TEXT
from .form import about


class Option(Struct):
    about: str
    lines: list[str]  # that set it


def options_of(options: Mapping[str, Value], rules: Ruleset, language: str) -> Iterator[Option]:
    for name, value in options.items():
        if lines := option_lines({name: value}, rules):
            what = about(rules, f"about-options.{name}", language) or say(
                rules.text.term(name, "word"), language
            )
            key = f"brought.{name}" if f"brought.{name}" in TEXT else "brought.other"
            words = TEXT(key, about=what.rstrip("."), value=WrittenValue(name, value, rules))
            yield Option(words.say(language), [line.say(language) for line in lines])


def make_sequel(earlier: Place, place: Place) -> None:
    """Of the survivors, those of the players' sides and seats come; or all, where no side is the players'."""
    scenario, (pool, _) = load_sequel(earlier, None)
    seats, sides = seats_of(earlier), scenario.options.get("players")
    seated = {name for names in seats.values() for name in names}
    theirs = {*map(name_key, sides)} if isinstance(sides, tuple) else set()
    party = tuple(
        entry
        for entry in pool.entries
        if not theirs or name_key(entry.entrant.side) in theirs or entry.entrant.name in seated
    )
    scenario = evolve(scenario, title=place.name, entries=party, weapons=pool.weapons, powers=pool.powers)
    with closing(Referee.create(scenario, place)) as referee, referee.reading() as timeline:
        seat_again(seats, timeline.state.combatants.side_of, referee.log)


def seats_of(fight: Place) -> dict[str, list[str]]:
    """Each player's combatants, under the names that they go on with."""
    with closing(Referee(fight)) as referee, referee.reading() as timeline:
        name_of = timeline.state.combatants.name_of
        return {
            player: [*map(name_of, seat.combatants)] for player, seat in keys_of(referee.log).seats.items()
        }


def seat_again(seats: Mapping[str, list[str]], arrived: Collection[str], log: Log) -> list[str]:
    """The players of those who have arrived. No key comes along: each opens only its own fight."""
    present = keys_of(log).seats
    coming = {player: came for player, names in seats.items() if (came := [n for n in names if n in arrived])}
    for player, names in coming.items():
        held = present[player].combatants if player in present else ()
        set_seat(log, player, dict.fromkeys([*held, *names]))
    return list(coming)
