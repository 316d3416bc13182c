"""The course of the fight: its start, its turns and its end."""

from ...events import Action, FightEnded, FightWon
from ..language.words.names import side_name
from ..rules.acting import next_turn
from ..rules.play import Play
from ..rules.ruleset import Contents
from ..rules.verbs import OWN, PASSES_TIME, verb


@verb("start", "[surprise SIDE]", None, PASSES_TIME)
def start(play: Play, action: Action) -> None:
    if play.state.initiative.round is not None:
        play.refuse("already-started")
    if not play.state.combatants.side_of:
        play.refuse("nobody-joined")
    if action.subject:
        _require_side(play, action.subject)
    play.rules.turns.start(play, action.subject)


next_ = verb("next", "", None, OWN, PASSES_TIME, needs_actor=True)(next_turn)


@verb("achieve", "SIDE")
def achieve(play: Play, action: Action) -> None:
    if winner := play.state.setting.winner:
        play.refuse("already-won", side=side_name(winner))
    play.emit(FightWon(_require_side(play, action.subject), "ruling"))


@verb("end")
def end(play: Play, action: Action) -> None:
    play.emit(FightEnded())


def _require_side(play: Play, side: str | None) -> str:
    if side is None or side not in play.state.combatants.sides:
        play.refuse("not-in-fight", name=side)
    return side


CONTENTS: Contents = (start, next_, achieve, end)
