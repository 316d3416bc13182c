"""All that a line may refer to."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import field, frozen

from ...events import Entrant, Weapon
from ...projections.table import Table
from ..rules.ruleset import Ruleset
from .words.names import Names, names_of


class Recruit(NamedTuple):
    """A sheet before it joins, and how many of it there are."""

    entrant: Entrant
    number: int = 1


@frozen
class Bench:
    """What `add` and `give` can draw on from outside the fight: rosters, and the game's catalogue."""

    recruits: tuple[Recruit, ...] = ()
    weapons: Mapping[str, Weapon] = field(factory=dict)


@frozen
class Scope:
    table: Table
    rules: Ruleset
    bench: Bench = Bench()
    actor: str | None = None  # whose line it is if it names nobody; by default the active combatant's
    hides_secrets: bool = False  # for a player, who must not learn a secret name by guessing at it
    promised: tuple[Entrant, ...] = ()  # names that later declarations bring in, during a correction

    @property
    def names(self) -> Names:
        cast = self.table.cast
        hidden = cast.secret if self.hides_secrets else ()
        return names_of(tuple([n for n in cast.side_of if n not in hidden] if hidden else cast.side_of))

    @property
    def sides(self) -> Names:
        side_of = self.table.cast.side_of
        return names_of(tuple(dict.fromkeys(side_of[name] for name in self.names.all)))

    @property
    def weapons(self) -> Mapping[str, Weapon]:
        return {**self.bench.weapons, **self.table.gear.weapons}
