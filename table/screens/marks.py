"""How a combatant is told apart on a screen: its token on the map, and its side's colour."""

import re
from collections.abc import Iterator
from itertools import count

from rich.cells import cell_len

from ...engine.rules import DOWN, Scene
from ...projections.fold import FightState
from .spans import Span

TOKEN_WIDTH = 3
SIDE_ROLES = tuple(f"side-{number}" for number in range(5))
AREA = Span("×", "area")


def tokens_of(state: FightState) -> dict[str, str]:
    """`B2` for Bandido 2 and `Pa` for Paco, as lines take them too. No two are alike."""
    taken: dict[str, str] = {}
    spare = (str(number) for number in count(1))
    for name in state.combatants.side_of:
        fitting = (
            token for token in _candidates(name) if cell_len(token) <= TOKEN_WIDTH and token not in taken
        )
        taken[next(fitting, None) or f"{next(spare):0>{TOKEN_WIDTH}}"] = name
    return {name: token for token, name in taken.items()}


def _candidates(name: str) -> Iterator[str]:
    words = re.findall(r"[^\W\d_]+", name)
    if not words:
        return
    letters, number = "".join(words).capitalize(), re.search(r"(?<= )[0-9]+$", name)
    if number:
        yield from (letters[:length] + number[0] for length in (1, 2))
    else:
        yield from (letters[:2], letters[:3], letters[0])
    yield from (letters[0] + letter for letter in letters[1:])


def role_of(scene: Scene, name: str) -> str:
    """Those who are down fade; the rest wear their side's colour."""
    side = list(scene.state.combatants.sides).index(scene.side(name))
    role = "faint" if scene.has(name, DOWN) else SIDE_ROLES[side % len(SIDE_ROLES)]
    return f"{role} active" if name == scene.state.initiative.active else role
