"""Disparar desde montura and desde vehículo, with mounting and the pace."""

from ....engine.rules import (
    ITSELF,
    MOUNTED,
    BeforeRoll,
    Condition,
    Contents,
    EffectEnd,
    EffectStart,
    LineReader,
    Play,
    Scene,
    Slot,
    actor_of,
    budget,
    effects,
    on,
    plain,
    set_budgets,
    verb,
)
from ....events import Action, Effect
from ..economy import FREE, MOVE, RIDE
from ..sheet import Options, fields_of
from ..tags import MOVES, RANGED, UPRIGHT

STILL = "still"
HORSE_PENALTY = {STILL: 0, "walk": -2, "trot": -4, "gallop": -8}
HORSE_SPEEDS = {STILL: 0, "walk": 1, "trot": 2, "gallop": 4}
VEHICLE_PENALTY = {STILL: 0, "slow": 0, "steady": -1, "fast": -2, "flat-out": -4}


class Mounted(Condition):
    """On a horse, unless its details name a vehicle."""

    id = "mounted"
    traits = (MOUNTED,)

    @on(BeforeRoll)
    def unsteady_the_aim(self, scene: Scene, moment: BeforeRoll) -> None:
        if RANGED in moment.check.tags:
            rider = self.bearer
            pace = _pace_of(scene, rider)
            cause = next(iter(scene.conditions_of_kind(rider, Pace)), self)
            moment.add(cause.modifier(_penalties(scene, rider)[pace], pace))

    @on(EffectStart, ITSELF)
    def begin_standing_still(self, play: Play, moment: EffectStart) -> None:
        effects.end_all(play, self.bearer, Pace)

    @on(EffectEnd, ITSELF)
    def forget_the_pace(self, play: Play, moment: EffectEnd) -> None:
        effects.end_all(play, self.bearer, Pace)


class Pace(Condition):
    """Its details name the pace."""

    id = "pace"
    listed = False


def _mount_of(scene: Scene, name: str) -> Effect:
    return scene.find(name, Mounted) or scene.refuse("not-mounted", name=name)


def _pace_of(scene: Scene, name: str) -> str:
    pace = scene.find(name, Pace)
    return pace.details[0] if pace else STILL


def _penalties(scene: Scene, name: str) -> dict[str, int]:
    """To ranged attacks, for each pace that its mount has."""
    mount = _mount_of(scene, name)
    if not mount.details:
        return HORSE_PENALTY
    penalties = dict(VEHICLE_PENALTY)
    for vehicle, figures in scene.options(Options).vehicles.items():
        if plain(vehicle) == plain(mount.details[0]):
            penalties.update(figures.items())
    return penalties


def is_in_vehicle(scene: Scene, name: str) -> bool:
    return bool(_mount_of(scene, name).details)


def ride(play: Play, name: str) -> int | None:
    """Spends the turn's one mounted move, and says how far it goes. Nothing limits a moving vehicle."""
    if play.forced:
        return None
    if not budget(play, name, RIDE):
        play.refuse("one-ride", name=name)
    pace = _pace_of(play, name)
    if pace == STILL:
        moving = [play.word(other) for other in _penalties(play, name) if other != STILL]
        play.refuse("standing-still", name=name, paces=moving)
    set_budgets(play, name, **{RIDE: 0})
    return None if is_in_vehicle(play, name) else HORSE_SPEEDS[pace] * fields_of(play, name).mount_speed


def _read_vehicle(reader: LineReader) -> bool:
    return reader.keyword("horse") is not None or reader.set("subject", reader.word("VEHICLE"))


@verb("mount", "[VEHICLE]", MOVE, MOVES, UPRIGHT, slots={"VEHICLE": Slot(_read_vehicle)})
def mount(play: Play, action: Action) -> None:
    actor, vehicle = actor_of(action), action.subject
    if play.has(actor, MOUNTED):
        play.refuse("already-mounted", name=actor)
    effects.apply(play, actor, Mounted, details=(vehicle,) if vehicle else ())


@verb("dismount", "", MOVE, MOVES)
def dismount(play: Play, action: Action) -> None:
    actor = actor_of(action)
    if not play.has(actor, MOUNTED):
        play.refuse("not-mounted", name=actor)
    effects.end_all(play, actor, Mounted)


@verb("pace", "|".join(HORSE_PENALTY | VEHICLE_PENALTY), FREE)
def set_pace(play: Play, action: Action) -> None:
    actor, pace = actor_of(action), action.words[0]
    paces = _penalties(play, actor)
    if pace not in paces:
        play.refuse("wrong-pace", name=actor, paces=[play.word(other) for other in paces])
    effects.end_all(play, actor, Pace, "replaced")
    effects.apply(play, actor, Pace, details=(pace,))


CONTENTS: Contents = (Mounted, Pace, mount, dismount, set_pace)
