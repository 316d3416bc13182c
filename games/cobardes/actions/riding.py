"""Disparar desde montura and desde vehículo, with mounting and the pace."""

from msgspec.structs import replace

from ....engine.rules import (
    ITSELF,
    MOUNTED,
    PREPARES,
    AfterRoll,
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
from ....events import Action, Effect, Expiry
from ..economy import FREE, MOVE, RIDE
from ..revisions import is_first_revision
from ..sheet import Options, fields_of
from ..tags import MOVES, RANGED, UPRIGHT

STILL = "still"
HORSE_PENALTY = {STILL: 0, "walk": -2, "trot": -4, "gallop": -8}
HORSE_SPEEDS = {STILL: 0, "walk": 1, "trot": 2, "gallop": 4}
VEHICLE_PENALTY = {STILL: 0, "slow": 0, "steady": -1, "fast": -2, "flat-out": -4}


class Mounted(Condition):
    """On a horse, unless its details name a vehicle. Who boards an ally's has its number as data."""

    id = "mounted"
    traits = (MOUNTED,)

    @on(BeforeRoll)
    def unsteady_the_aim(self, scene: Scene, moment: BeforeRoll) -> None:
        if RANGED in moment.check.tags:
            pace, cause = self._worst_pace(scene)
            moment.add(cause.modifier(_penalties(scene, self.bearer)[pace], pace))

    @on(AfterRoll)
    def remember_the_shot(self, play: Play, moment: AfterRoll) -> None:
        if RANGED in moment.check.tags:
            _remember(play, self.bearer, ShotAt, self._worst_pace(play)[0])

    def _worst_pace(self, scene: Scene) -> tuple[str, Condition]:
        """Of the present one and that at which it has moved this turn, with the effect that set it."""
        rider, penalties = self.bearer, _penalties(scene, self.bearer)
        paces = [(_pace_of(scene, rider), next(iter(scene.conditions_of_kind(rider, Pace)), self))]
        if (rode := scene.find(rider, RodeAt)) and rode.details[0] in penalties:
            paces.append((rode.details[0], Pace(replace(rode, kind=Pace.id))))
        return min(paces, key=lambda pace: penalties[pace[0]])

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


class RodeAt(Condition):
    """Its details name the pace at which it has moved this turn."""

    id = "rode-at"
    listed = False


class ShotAt(Condition):
    """Its details name the pace for which a shot has paid this turn."""

    id = "shot-at"
    listed = False


def _remember(play: Play, name: str, kind: type[Condition], pace: str) -> None:
    """Until its turn ends. A ruling binds nobody."""
    is_its_turn = name in play.state.budgets.left
    if is_its_turn and not (play.forced or play.find(name, kind) or is_first_revision(play)):
        effects.apply(play, name, kind, details=(pace,), expiry=Expiry("turn_end", name, 0))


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


def _vehicle_number(mount: Effect) -> object:
    """The id of the effect with which its first passenger got in."""
    return mount.data.get("vehicle", mount.id) if mount.data else mount.id


def fellow_passengers(scene: Scene, name: str) -> list[str]:
    own = _vehicle_number(_mount_of(scene, name))
    mounts = (scene.find(other, Mounted) for other in scene.state.combatants.side_of if other != name)
    return [mount.bearer for mount in mounts if mount and _vehicle_number(mount) == own]


def _seat_to_join(scene: Scene, name: str, vehicle: str) -> Effect | None:
    """An ally's, in a vehicle of that name; on a map, beside it."""
    beside = scene.beside(name)
    for other in scene.state.combatants.side_of:
        seat = scene.find(other, Mounted)
        is_that_vehicle = seat is not None and [plain(vehicle)] == [plain(each) for each in seat.details]
        if is_that_vehicle and not scene.are_enemies(name, other) and (not scene.grid or other in beside):
            return seat
    return None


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
    paces, shot = list(_penalties(play, name)), play.find(name, ShotAt)
    if shot and shot.details[0] in paces[: paces.index(pace)]:
        play.refuse("faster-than-shot", name=name, pace=play.word(shot.details[0]))
    set_budgets(play, name, **{RIDE: 0})
    _remember(play, name, RodeAt, pace)
    return None if is_in_vehicle(play, name) else HORSE_SPEEDS[pace] * fields_of(play, name).mount_speed


def _read_vehicle(reader: LineReader) -> bool:
    return reader.keyword("horse") is not None or reader.set("subject", reader.word("VEHICLE"))


@verb("mount", "[VEHICLE]", MOVE, MOVES, UPRIGHT, PREPARES, slots={"VEHICLE": Slot(_read_vehicle)})
def mount(play: Play, action: Action) -> None:
    actor, vehicle = actor_of(action), action.subject
    if play.has(actor, MOUNTED):
        play.refuse("already-mounted", name=actor)
    if vehicle and (seat := _seat_to_join(play, actor, vehicle)):
        effects.apply(play, actor, Mounted, details=seat.details, data={"vehicle": _vehicle_number(seat)})
        if pace := play.find(seat.bearer, Pace):
            effects.apply(play, actor, Pace, details=pace.details)
    else:
        effects.apply(play, actor, Mounted, details=(vehicle,) if vehicle else ())


@verb("dismount", "", MOVE, MOVES, PREPARES)
def dismount(play: Play, action: Action) -> None:
    actor = actor_of(action)
    if not play.has(actor, MOUNTED):
        play.refuse("not-mounted", name=actor)
    effects.end_all(play, actor, Mounted)


@verb("pace", "|".join(HORSE_PENALTY | VEHICLE_PENALTY), FREE, PREPARES)
def set_pace(play: Play, action: Action) -> None:
    actor, pace = actor_of(action), action.words[0]
    paces = _penalties(play, actor)
    if pace not in paces:
        play.refuse("wrong-pace", name=actor, paces=[play.word(other) for other in paces])
    for name in (actor, *fellow_passengers(play, actor)):
        effects.end_all(play, name, Pace, "replaced")
        effects.apply(play, name, Pace, details=(pace,))


CONTENTS: Contents = (Mounted, Pace, RodeAt, ShotAt, mount, dismount, set_pace)
