"""The saves and checks that the game master, a power or a label calls for."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from ...events import Action, Modifier, Save
from .damage import Damage
from .health import halved
from .moments import FailedSave, SaveForHalf, Saving
from .play import Play
from .rolling import roll_check
from .verbs import FOR_THE_RECORD, Perform, Verb, verb


def roll_save(
    play: Play,
    name: str,
    save: Save,
    kind: str | None = None,
    purpose: str | None = None,
    tags: Collection[str] = (),
) -> bool:
    """With its verdict on record. `kind` is the type of damage that it is made against."""
    check = play.rules.save_check(play, name, save.stat, kind)
    check = replace(check, purpose=purpose or check.purpose, tags=(*check.tags, *tags), against=save.dc)
    is_made = not play.announce(Saving(check)).is_hopeless and play.rules.succeeds(roll_check(play, check))
    return play.resolve(purpose or "check", is_made or play.announce(FailedSave(check)).is_turned, name)


def lessened_by_save(play: Play, name: str, save: Save, damage: Damage, made: bool) -> list[Modifier]:
    """The change to damage that a save halves."""
    halves = play.announce(SaveForHalf(name, save.stat, 1 if made else 2)).halves
    return [] if halves == 2 else [halved(damage) if halves else Modifier("evaded", -damage.total)]


def check_verb(grammar: str, name: str = "check", rulings: tuple[str, ...] = ()) -> Callable[[Perform], Verb]:
    """Makes a game's rule for one combatant's check a verb that may name several."""

    def for_each(roll: Perform) -> Verb:
        def check(play: Play, action: Action) -> None:
            if not (rollers := action.targets or tuple(filter(None, [action.actor]))):
                play.refuse("needs-name" if play.state.initiative.round is None else "nobody-active")
            own = play.own_factors.pop(action.actor, None)
            for roller in rollers:
                if own:
                    play.own_factors[roller] = own
                roll(play, replace(action, actor=roller, targets=()))

        return verb(name, f"[ROLLERS] {grammar}", None, FOR_THE_RECORD, needs_actor=True, rulings=rulings)(
            check
        )

    return for_each
