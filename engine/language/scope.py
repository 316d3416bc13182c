"""All that a line may refer to."""

from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from attrs import evolve, field, frozen

from ...events import Entrant, Power, Weapon
from ...projections.fold import FightState
from ..errors import Refused, did_you_mean
from ..rules.ruleset import Ruleset
from .words.names import Names, names_of


def layered(*powers: Mapping[str, Power]) -> Mapping[str, Power]:
    """The first that has a name wins. None is read whole."""
    return ChainMap(*powers)  # type: ignore[arg-type]


class RosterEntry(NamedTuple):
    """A sheet before it joins, and how many of it there are."""

    entrant: Entrant
    number: int = 1
    notes: Sequence[object] = ()  # on what could not be read of it, for `add` to repeat
    text: Mapping[str, str] = {}  # all that its file says of it, by header. The log never holds this.


@frozen
class RosterPool:
    """What `add` and `give` can draw on from outside the fight: rosters, and the game's catalogue."""

    entries: tuple[RosterEntry, ...] = ()
    weapons: Mapping[str, Weapon] = field(factory=dict)
    powers: Mapping[str, Power] = field(factory=dict)
    shipped_powers: Mapping[str, Power] = field(factory=dict)  # many, and read only when asked for
    creatures: Mapping[str, "RosterPool"] = field(factory=dict)  # likewise; each has one entry

    def plus(self, other: "RosterPool") -> "RosterPool":
        """The other wins a clash."""
        weapons, powers = {**self.weapons, **other.weapons}, {**self.powers, **other.powers}
        return evolve(self, entries=(*self.entries, *other.entries), weapons=weapons, powers=powers)


@frozen(slots=False)
class Scope:
    state: FightState
    rules: Ruleset
    pool: RosterPool = RosterPool()
    actor: str | None = None  # whose line it is if it names nobody; by default the active combatant's
    hides_secrets: bool = False  # for a player, who must not learn a secret name by guessing at it
    is_seats: bool = False  # that player has a seat's rights
    promised: tuple[Entrant, ...] = ()  # names that later declarations bring in, during a correction
    former: tuple[Entrant, ...] = ()  # those whom a line brought in before it was amended
    players_step: Callable[[int], int] | None = None  # from their number to the fight's, unless it is theirs

    @cached_property
    def names(self) -> Names:
        """A new name finds its bearer too, as does the players' one."""
        combatants = self.state.combatants
        hidden = combatants.secret if self.hides_secrets else ()
        names = tuple([n for n in combatants.side_of if n not in hidden] if hidden else combatants.side_of)
        others = [*combatants.names.items(), *combatants.disguises.items()]
        if self.hides_secrets:  # the players may not have been told a disguised one's new name
            others = [pair for pair in others if pair[0] not in combatants.disguises.values()]
        return names_of(names, tuple([pair for pair in others if pair[0] in names]))

    @property
    def sides(self) -> Names:
        side_of = self.state.combatants.side_of
        return names_of(tuple(dict.fromkeys(side_of[name] for name in self.names.all)))

    @property
    def weapons(self) -> Mapping[str, Weapon]:
        return {**self.pool.weapons, **self.state.gear.weapons}

    @property
    def powers(self) -> Mapping[str, Power]:
        return layered(self.state.powers.defined, self.pool.powers, self.pool.shipped_powers)

    def unknown_name(self, word: str) -> Refused:
        guess = did_you_mean(word, self.names.all)
        return Refused(self.rules.text("refused.unknown-name", word=word, guess=guess))
