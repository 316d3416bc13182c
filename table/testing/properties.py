"""What must hold of any fight of any game."""

import re
from contextlib import suppress
from itertools import takewhile

from ...engine import Encounter, Refused
from ...engine.dice import rolls_in
from ...engine.encounter import referee_of
from ...engine.language import with_dice_in_force
from ...engine.views import open_view
from ...events import Declared, Joined, Revealed
from ...projections import State
from ...projections.renaming import as_players_name_it
from ...projections.state import state_of
from ...projections.timeline import Timeline
from ...replays import audit, rebuild
from .checking import require

_OWN_SIDES_ONLY = ("hp", "max_hp", "abilities", "initiative", "defence", "counters")
_MOST_AMENDED = 5


def check_properties(fight: Encounter) -> None:
    """Of fold, secrecy, correction, undo and audit. It adds to the log, and leaves the state as it was."""
    require(rebuild(fight) == fight.state, "fold: the log gives another state than play did")
    _check_secrecy(fight)
    _check_corrections(fight)
    _check_undo(fight)
    check_audit(fight)


def check_audit(fight: Encounter) -> None:
    findings = audit(fight).findings
    require(not findings, f"audit: {findings}")


def seen_by_players(fight: Encounter) -> str:
    steps = open_view(referee_of(fight).log, "players").log.steps()
    return b"".join(line for step in steps for line in step.json_lines()).decode()


def _check_secrecy(fight: Encounter) -> None:
    """The players read no name that has always been secret or disguised, nor another side's figures."""
    events, stream, history = fight.events(), seen_by_players(fight), referee_of(fight).timeline.history
    entrants = [event.entrant for event in events if isinstance(event, Joined)]
    public = {name for each in entrants if not each.secret for name in (each.name, each.group)}
    revealed = {
        event.target
        for event in events
        if isinstance(event, Revealed)
        and event.target not in history.state_at(event.step).combatants.disguises
    }
    public |= {name for each in entrants if each.name in revealed for name in (each.name, each.group)}
    for name in {each.name for each in entrants if each.group not in public}:
        require(not re.search(rf'"{re.escape(name)}"', stream), f"secrecy: the players read of {name}")
    whole = as_players_name_it(referee_of(fight).timeline.state)
    seen = state_of(Timeline(open_view(referee_of(fight).log, "players").log).state)
    for name, shown in seen.combatants.items() if _is_in_the_open(fight.state) else ():
        leaked = [field for field in _OWN_SIDES_ONLY if getattr(shown, field) is not None]
        is_theirs = whole.setting.lists("players", shown.side)
        require(is_theirs or not leaked, f"secrecy: the players see {leaked} of {name}")


def _is_in_the_open(state: State) -> bool:
    """The players' view may lag while a question waits or a secret combatant plays."""
    return not (state.question or (state.active and state.combatants[state.active].secret))


def _check_corrections(fight: Encounter) -> None:
    """Amending a line with itself changes nothing."""
    state, timeline = fight.state, referee_of(fight).timeline
    in_force = (step.events()[0] for step in timeline.history.chain(timeline.cursor.head))
    declarations = (event for event in in_force if isinstance(event, Declared))
    # Turns that a correction has put off would go back to their places in the order.
    since = takewhile(lambda each: not (each.rescheduling and each.rescheduling.postponed), declarations)
    lines = [declared for declared in since if not declared.passed]
    for declared in () if state.question else lines[::4][:_MOST_AMENDED]:
        rolls = rolls_in(timeline.log.step(declared.step).events())
        line = f"amend {declared.step} {with_dice_in_force(declared, rolls, referee_of(fight).rules)}"
        with suppress(Refused):  # as it is if someone whom it names has been renamed
            fight.do(line)
            require(fight.state == state, f"correction: `{line}` changes the fight")
            fight.undo()


def _check_undo(fight: Encounter) -> None:
    """Undoing everything and redoing it passes through the same states."""
    way_back = []
    with suppress(Refused):
        while True:
            state = fight.state
            fight.undo()
            way_back.append(state)
    for state in reversed(way_back):
        fight.redo()
        require(fight.state == state, "undo: redo gives another state than there was")
