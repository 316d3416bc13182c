"""The saves and checks that the game master, a power or a label calls for."""

from collections.abc import Callable

from attrs import evolve
from msgspec.structs import replace

from ...events import Action, Save
from .play import Play
from .rolling import roll_check
from .verbs import Perform, Verb, verb


def roll_save(play: Play, name: str, save: Save, kind: str | None = None, purpose: str | None = None) -> bool:
    """With its verdict on record. `kind` is the type of damage that it is made against."""
    check = play.rules.save_check(play, name, save.stat, kind)
    result = roll_check(play, evolve(check, purpose=purpose or check.purpose, against=save.dc))
    return play.resolve(purpose or "check", play.rules.succeeds(result), name)


def check_verb(grammar: str) -> Callable[[Perform], Verb]:
    """Makes a game's rule for one combatant's check the verb `check`, which may name several."""

    def for_each(roll: Perform) -> Verb:
        def check(play: Play, action: Action) -> None:
            if not (rollers := action.targets or tuple(filter(None, [action.actor]))):
                play.refuse("needs-name" if play.state.initiative.round is None else "nobody-active")
            own = play.own_factors.pop(action.actor, None)
            for name in rollers:
                if own:
                    play.own_factors[name] = own
                roll(play, replace(action, actor=name, targets=()))

        return verb("check", f"[ROLLERS] {grammar}", needs_actor=True)(check)

    return for_each
