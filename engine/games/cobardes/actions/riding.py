"""Horses and vehicles: mounting, their pace, and shooting from them."""

from collections.abc import Iterable

from .....events import Action, Effect
from .....events.wording import plain
from ....lines.reader import Reader
from ....lines.slots import read_word
from ....rules import effects
from ....rules.acting import budget, set_budgets
from ....rules.checks import Check
from ....rules.play import Play, actor_of
from ....rules.scene import Scene
from ....rules.units import MOUNTED, Factor, modifier_of, verb
from ..economy import FREE, MOVE
from ..hooks import MOVES, RANGED, UPRIGHT, Rule
from ..sheet import Options, fields_of

HORSE_PENALTY = {"still": 0, "walk": -2, "trot": -4, "gallop": -8}
HORSE_SPEEDS = {"still": 0, "walk": 1, "trot": 2, "gallop": 4}
VEHICLE_PENALTY = {"still": 0, "slow": 0, "steady": -1, "fast": -2, "flat-out": -4}


class Mounted(Rule):
    """On a horse, unless its details name a vehicle."""

    id = "mounted"
    traits = (MOUNTED,)

    def ended(self, play: Play, effect: Effect) -> None:
        effects.end_all(play, effect.bearer, Pace)


class Pace(Rule):
    id = "pace"
    listed = False

    def own_roll(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Factor]:
        if RANGED in check.tags:
            yield modifier_of(
                effect, _penalties(scene, effect.bearer).get(effect.details[0], 0), effect.details[0]
            )


def _vehicle_of(scene: Scene, name: str) -> str | None:
    mounted = scene.find(name, Mounted) or scene.refuse("not-mounted", name=name)
    return mounted.details[0] if mounted.details else None


def _penalties(scene: Scene, name: str) -> dict[str, int]:
    """To ranged attacks, by pace."""
    if (vehicle := _vehicle_of(scene, name)) is None:
        return HORSE_PENALTY
    own = (
        figures
        for other, figures in scene.options(Options).vehicles.items()
        if plain(other) == plain(vehicle)
    )
    return VEHICLE_PENALTY | {str(pace): penalty for figures in own for pace, penalty in figures.items()}


def ride(play: Play, name: str) -> int | None:
    """Spends the turn's one mounted move, and says how far it goes. Nothing limits a moving vehicle."""
    if not play.forced and not budget(play, name, "ride"):
        play.refuse("one-ride", name=name)
    set_budgets(play, name, ride=0)
    pace = found.details[0] if (found := play.find(name, Pace)) else "still"
    if pace == "still" and not play.forced:
        play.refuse("standing-still", name=name, paces=[play.word(p) for p in _penalties(play, name)][1:])
    return HORSE_SPEEDS[pace] * fields_of(play, name).mount_speed if pace in HORSE_SPEEDS else None


def _vehicle(reader: Reader) -> bool:
    return reader.keyword("horse") is not None or reader.set("subject", read_word(reader, "VEHICLE"))


@verb("mount", "[VEHICLE]", MOVE, MOVES, UPRIGHT, slots={"VEHICLE": _vehicle})
def mount(play: Play, action: Action) -> None:
    actor = actor_of(action)
    if play.has(actor, MOUNTED):
        play.refuse("already-mounted", name=actor)
    effects.apply(play, actor, Mounted, details=(action.subject,) if action.subject else ())


@verb("dismount", "", MOVE, MOVES)
def dismount(play: Play, action: Action) -> None:
    _vehicle_of(play, actor_of(action))
    effects.end_all(play, actor_of(action), Mounted)


@verb("pace", "|".join(HORSE_PENALTY | VEHICLE_PENALTY), FREE)
def pace(play: Play, action: Action) -> None:
    actor = actor_of(action)
    if action.words[0] not in (paces := _penalties(play, actor)):
        play.refuse("wrong-pace", name=actor, paces=[play.word(name) for name in paces])
    effects.end_all(play, actor, Pace, "replaced")
    effects.apply(play, actor, Pace, details=action.words)
