"""Retrasarse and replanteamiento. What they do to the order once the time comes is in `turns.py`."""

from ....engine.rules import effects
from ....engine.rules.acting import set_budgets
from ....engine.rules.play import Play, actor_of
from ....engine.rules.verbs import OWN, verb
from ....engine.verbs.lifecycle import end_turn
from ....events import Action, TurnDelayed
from ..economy import FREE, FULL
from ..hooks import FIRST
from ..order import count_of, seat_at_count
from ..turns import WAITS, Delayed, Refocused, advance

next_turn = verb("next", "[NAME]", None, OWN, needs_actor=True)(end_turn)


@verb("delay", "[N]", FREE, FIRST)
def delay(play: Play, action: Action) -> None:
    actor, count = actor_of(action), action.number
    if play.forced:  # a ruling ends no turn
        play.refuse("cannot-force", verb=play.verb_name("delay"))
    if count is not None:
        if count >= count_of(play, actor):
            play.refuse("delay-not-lower", name=actor, count=count_of(play, actor), asked=count)
        seat_at_count(play, actor, count)
    play.emit(TurnDelayed(actor))
    effects.apply(play, actor, Delayed, value=WAITS if count is None else 0)
    advance(play)


@verb("refocus", "", FULL, FIRST)
def refocus(play: Play, action: Action) -> None:
    actor = actor_of(action)
    set_budgets(play, actor, **{FREE: 0})
    effects.ensure(play, actor, Refocused)
