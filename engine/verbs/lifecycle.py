"""The course of the fight: its start, its turns and its end."""

from ...events import Action, FightEnded, FightWon
from ..rules.acting import require_started
from ..rules.play import Play
from ..rules.verbs import OWN, verb


@verb("start", "[surprise SIDE]")
def start(play: Play, action: Action) -> None:
    if play.state.initiative.round is not None:
        play.refuse("already-started")
    if not play.state.combatants.side_of:
        play.refuse("nobody-joined")
    if action.subject:
        _require_side(play, action.subject)
    play.rules.turns.start(play, action.subject)


def end_turn(play: Play, action: Action) -> None:
    """Kept apart from its verb, so that a game can give `next` another grammar."""
    require_started(play)
    if play.forced:
        play.refuse("cannot-force", verb=play.verb_name("next"))
    if action.actor and not play.rules.turns.is_up(play, action.actor):
        play.refuse("not-your-turn", name=action.actor)
    play.rules.turns.next(play, action)


next_turn = verb("next", "", None, OWN, needs_actor=True)(end_turn)


@verb("achieve", "SIDE")
def achieve(play: Play, action: Action) -> None:
    if winner := play.state.setting.winner:
        play.refuse("already-won", side=winner)
    play.emit(FightWon(_require_side(play, action.subject), "ruling"))


@verb("end")
def end(play: Play, action: Action) -> None:
    play.emit(FightEnded())


def _require_side(play: Play, side: str | None) -> str:
    if side is None or side not in play.state.combatants.sides:
        play.refuse("not-in-fight", name=side)
    return side
