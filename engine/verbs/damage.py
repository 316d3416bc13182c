"""The game master's damage and healing."""

from ...events import Action
from ..dice.notation import parse
from ..rules import health
from ..rules.checks import Check
from ..rules.play import Play
from ..rules.rolling import roll_dice
from ..rules.ruleset import Contents
from ..rules.verbs import verb


def _amount(play: Play, action: Action) -> int:
    """Rolled once, for everyone named."""
    assert action.dice is not None
    notation = parse(action.dice)
    if not notation.sizes and notation.constant < 0:
        play.refuse("negative-amount", amount=notation.constant)
    return max(0, roll_dice(play, notation.text, Check(action.actor, action.verb)))


@verb("damage", "NAMES DICE [KIND]")
def damage(play: Play, action: Action) -> None:
    amount = _amount(play, action)
    for target in action.targets:
        health.hurt(play, target, amount, "ruling", action.actor, action.kind)


@verb("heal", "NAMES DICE")
def heal(play: Play, action: Action) -> None:
    amount = _amount(play, action)
    for target in action.targets:
        health.heal(play, target, amount, "ruling")


CONTENTS: Contents = (damage, heal)
