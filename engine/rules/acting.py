"""From a resolved line to its rule, and what follows every line."""

from ...events import Action, BudgetChanged, FightWon, Revealed
from .dispatch import notify
from .moments import AfterAction, BeforeAction
from .play import Play, actor_of
from .scene import Scene
from .verbs import HOSTILE, PREPARES, Verb


def play_line(play: Play, action: Action) -> None:
    if play.state.setting.ended:
        play.refuse("fight-ended")
    verb = play.rules.verbs.get(action.verb) or play.refuse("unknown-verb", word=action.verb, guess="")
    take_in(play, action)
    if verb.cost is None:
        verb.run(play, action)
    elif PREPARES in verb.tags and play.state.initiative.round is None:
        with play.forcing(True):  # there is no turn yet to pay from
            play.rules.take_action(play, verb, action)
    else:
        require_started(play)
        play.rules.take_action(play, verb, action)
    if play.state.initiative.round is not None:
        play.rules.turns.after_line(play)
        if play.state.setting.winner is None and (winner := play.rules.winner(play)):
            play.emit(FightWon(*winner))


def take_in(play: Play, action: Action) -> None:
    """Checks whom an action names, which a correction or time may have changed, and holds its modifiers."""
    for name in (action.actor, *action.targets, action.towards, action.away_from):
        if name is not None and not play.is_present(name):
            play.refuse("not-in-fight", name=name)
    if action.modifiers or action.edges:
        earlier = play.own_factors.get(action.actor, ())
        play.own_factors[action.actor] = (*earlier, *action.modifiers, *action.edges)
    if action.extra_damage:
        play.extra_damage[action.actor] = action.extra_damage


def require_started(scene: Scene) -> None:
    if scene.state.initiative.round is None:
        scene.refuse("not-started")


def require_able(play: Play, verb: Verb, action: Action) -> None:
    """Refuses an action that some rule forbids its actor. A ruling does not waive this."""
    play.announce(BeforeAction(actor_of(action), verb, action))


def carry_out(play: Play, verb: Verb, action: Action) -> None:
    actor = actor_of(action)
    done = AfterAction(actor, verb, verb.cost_of(play, action))
    listeners = play.rules.triggers.listeners(play, done)  # not those that the action itself brings
    if HOSTILE in verb.tags:
        reveal(play, actor)
    verb.run(play, action)
    notify(listeners, play, done)


def reveal(play: Play, name: str) -> None:
    if name in play.state.combatants.secret:
        play.emit(Revealed(name))
        play.changed(name)


def budget(scene: Scene, name: str, what: str) -> int:
    return scene.state.budgets.left.get(name, {}).get(what, 0)


def set_budgets(play: Play, name: str, **left: int) -> None:
    """Records what is left of a turn. A ruling spends nothing."""
    changed = {what: amount for what, amount in left.items() if amount != budget(play, name, what)}
    if changed and not play.forced:
        play.emit(BudgetChanged(name, changed))


def next_turn(play: Play, action: Action) -> None:
    """What `next` does, for a game that gives that verb another grammar."""
    require_started(play)
    if play.forced:
        play.refuse("cannot-force", verb=play.verb_name("next"))
    if action.actor and not play.rules.turns.is_up(play, action.actor):
        play.refuse("not-your-turn", name=action.actor)
    play.rules.turns.next(play, action)
