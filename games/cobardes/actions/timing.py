"""Retrasarse and replanteamiento. What they do to the order once the time comes is in `turns.py`."""

from ....engine.rules import OWN, PASSES_TIME, Contents, Play, acting, actor_of, effects, set_budgets, verb
from ....events import Action, TurnDelayed
from ..economy import FREE, FULL
from ..tags import FIRST
from ..turns import TURNS, WAITS, Delayed, Refocused

next_ = verb("next", "[NAME]", None, OWN, PASSES_TIME, needs_actor=True)(acting.next_turn)


@verb("delay", "[N]", FREE, FIRST, PASSES_TIME)
def delay(play: Play, action: Action) -> None:
    actor, count = actor_of(action), action.number
    if play.forced:  # a ruling ends no turn
        play.refuse("cannot-force", verb=play.verb_name("delay"))
    if count is not None:
        if count >= (its := play.state.initiative.counts[actor]):
            play.refuse("delay-not-lower", name=actor, count=its, asked=count)
        TURNS.set_count(play, actor, count)
    play.emit(TurnDelayed(actor))
    effects.apply(play, actor, Delayed, value=WAITS if count is None else 0)
    TURNS.advance(play)


@verb("refocus", "", FULL, FIRST)
def refocus(play: Play, action: Action) -> None:
    actor = actor_of(action)
    set_budgets(play, actor, **{FREE: 0})
    effects.ensure(play, actor, Refocused)


CONTENTS: Contents = (next_, delay, refocus)
