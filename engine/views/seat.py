"""A seat's state: the players' state, with its own combatants whole and the question that is put to them."""

from collections.abc import Collection

from attrs import define
from msgspec.structs import replace

from ...projections.fold import FightState
from ...projections.renaming import as_players_name_it
from ..rules.ruleset import Ruleset
from . import matching
from .rolls import show_question
from .view_state import ViewState


@define
class _SeatView(ViewState):
    """Its own pass through the same allow-list as a side in `players`."""

    own: Collection[str] = ()

    def is_players(self, name: str) -> bool:
        return name in self.own or super().is_players(name)


def without_secrecy(state: FightState, names: Collection[str]) -> FightState:
    """A copy in which these are no secret, as they are none to whoever plays them."""
    state = state.copy()
    state.combatants.secret.difference_update(names)
    return state


def seat_state(whole: FightState, shown: FightState, rules: Ruleset, own: Collection[str]) -> FightState:
    """A new state. `shown` is the players', and `own` are named as the players name them."""
    whole = as_players_name_it(whole)
    view = _SeatView(rules, without_secrecy(whole, own), shown.copy(), own=own)
    for name in own:
        if not view.owns(name):
            matching.match_presence(view, name)
            matching.match_seat(view, name)
    seen = view.shown
    # Joining again with a sheet has put them last, and given them back their turn.
    seen.combatants.side_of = shown.combatants.side_of | seen.combatants.side_of
    seen.initiative.done |= shown.initiative.done
    if secret := whole.combatants.secret.intersection(own):
        seen.combatants.secret |= secret
        matching.match_course(view)
    if (asked := whole.pending.question) and asked.to in own:
        show_question(view, replace(asked, secret=False, about=view.name(asked.about)))
    return seen
