"""What the players see of a roll, and of a request for one."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...events import Answered, Asked, Declared, Edge, Modifier, Rolled
from ..dice.keyed import TIE_BREAK
from ..dice.supply import BONUS
from ..rules.checks import DAMAGE
from ..rules.rolling import RECORD
from .view_state import ViewState

_D20 = {"1d20": set(), "2d20kh1": {"advantage"}, "2d20kl1": {"disadvantage"}}


def public_modifiers(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    return tuple([Modifier(m.source, m.value, m.step, m.detail, m.label) for m in modifiers if not m.secret])


def public_edges(edges: Iterable[Edge]) -> tuple[Edge, ...]:
    return tuple([Edge(edge.source, edge.kind, edge.step) for edge in edges if not edge.secret])


def show_roll(view: ViewState, roll: Rolled) -> None:
    """The total is that of what is shown, or the difference would give the rest away."""
    is_own = view.owns(roll.roller) or (roll.roller is None and view.action is not None)
    # Whom someone has to roll off against is a secret's business too, and so may a bonus die be.
    if not view.knows_all(roll.roller, roll.target) or roll.purpose in (TIE_BREAK, BONUS):
        return
    if roll.purpose in view.secret_words(roll.roller) or not (is_own or _is_in_the_open(view, roll)):
        return
    if roll.purpose == RECORD and not any(isinstance(event, Declared | Answered) for event in view.events):
        return  # its line is secret
    natural = roll.total - sum(modifier.value for modifier in roll.modifiers)
    modifiers = public_modifiers(roll.modifiers) if is_own else ()
    against, parts = _against(view, roll) if is_own else (None, ())
    shown = Rolled(
        roller=roll.roller,
        purpose=roll.purpose,
        dice=roll.dice,
        faces=roll.faces,
        modifiers=modifiers,
        total=natural + sum(modifier.value for modifier in modifiers),
        against=against,
        origin=roll.origin,
        target=roll.target,
        weapon=roll.weapon and view.thing(roll.roller, roll.weapon),
        against_parts=parts,
        edges=public_edges(roll.edges) if is_own else (),
        typed=roll.typed,
        key=roll.key if _may_show_key(view, roll) else None,  # `ShownLine` holds it back
    )
    view.show(_as_plain_d20(shown, natural) if _owes_dice_to_a_secret(roll) else shown)


def _may_show_key(view: ViewState, roll: Rolled) -> bool:
    """Faces follow from a true name, which a key would let anyone test guesses at."""
    is_disguised = roll.roller in view.whole.combatants.disguises.values()
    return roll.key is not None and view.knows_all(roll.key.roller) and not is_disguised


def _is_in_the_open(view: ViewState, roll: Rolled) -> bool:
    """Another side's d20. Its damage dice are on its sheet, and a called total has the modifiers in it."""
    is_d20 = roll.dice in _D20 and roll.purpose not in (DAMAGE, *view.rules.secret_rolls)
    return roll.roller is not None and roll.origin != "called" and (is_d20 or roll.purpose == RECORD)


def _against(view: ViewState, roll: Rolled) -> tuple[int | None, tuple[Modifier, ...]]:
    """A figure of the players' own, or a difficulty that the line spoke aloud."""
    if roll.against_parts and view.owns(roll.target):
        parts = public_modifiers(roll.against_parts)
        return sum(part.value for part in parts), parts
    was_said = view.action is not None and view.action.number == roll.against and not roll.against_parts
    return roll.against if was_said else None, ()


def _owes_dice_to_a_secret(roll: Rolled) -> bool:
    kinds = {edge.kind for edge in roll.edges if not edge.secret}
    return roll.dice in _D20 and bool(roll.edges) and _D20[roll.dice] != (kinds if len(kinds) == 1 else set())


def _as_plain_d20(roll: Rolled, natural: int) -> Rolled:
    faces = roll.faces if roll.origin == "called" else (natural,)
    return replace(roll, dice="1d20", faces=faces, edges=(), typed=min(roll.typed, 1), key=None)


def show_question(view: ViewState, asked: Asked) -> None:
    """Someone known is always asked for its dice, whomever they are aimed at, unless the roll is secret."""
    is_own = view.owns(asked.to)
    if (
        view.knows_all(asked.to)
        and (asked.dice or view.knows_all(asked.about))
        and (not asked.secret or (is_own and not asked.dice))
    ):
        view.show(
            Asked(
                question=asked.question,
                to=asked.to,
                options=asked.options,
                about=view.name(asked.about),
                purpose="roll" if asked.purpose in view.secret_words(asked.to) else asked.purpose,
                dice=asked.dice,
                modifiers=public_modifiers(asked.modifiers) if is_own else (),
                edges=public_edges(asked.edges) if is_own else (),
            )
        )
