"""Ending the spells on someone."""

from msgspec.structs import replace

from ....engine.rules import CHECKS, Check, Play, effects
from ....events import Effect, Modifier
from ..rolls import attempt
from ..tags import D20
from .holds import hold_of


def dispel(play: Play, name: str, target: str, slot: int, modifier: int) -> None:
    """Each spell above the slot takes a check."""
    spells: dict[tuple[int, int], list[Effect]] = {}
    for effect in play.state.conditions.on(target):
        if effect.listed and effect.data and (level := hold_of(effect).spell) is not None:
            spells.setdefault((effect.step, level), []).append(effect)
    check = Check(name, "dispel-magic", (D20, CHECKS), (Modifier("spellcasting", modifier),))
    for (_, level), laid in spells.items():
        if level <= slot or attempt(play, replace(check, against=10 + level)).met:
            for effect in laid:
                effects.end(play, effect, "cleared")
