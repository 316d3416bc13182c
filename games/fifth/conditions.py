"""The conditions of the rules glossary, cover, and fighting underwater."""

from typing import ClassVar

from ...engine.rules import (
    ADVANTAGE,
    ATTACK,
    CELL,
    CHECKS,
    DISADVANTAGE,
    DOWN,
    ITSELF,
    LYING,
    NO_TURN,
    TARGET,
    AfterChange,
    Attempt,
    BeforeDamage,
    BeforeEffect,
    BeforeRoll,
    Condition,
    Contents,
    Cover,
    EffectStart,
    Immune,
    Play,
    Resistant,
    Rule,
    Saving,
    Scene,
    effects,
    gear,
    health,
    id_of,
    on,
)
from .sheet import FOOT, fields_of
from .speed import Pace
from .tags import (
    D20,
    HELPLESS,
    INCAPACITATED,
    INITIATIVE,
    INVISIBLE,
    MELEE,
    RANGED,
    ROOTED,
    UNSEEING,
)

DEADLY_EXHAUSTION = 6


class Resisting(Condition):
    """A condition that gives resistance, which counts once however many sources it has."""

    resists: ClassVar[tuple[str, ...] | None] = None  # None for all damage

    @on(BeforeDamage, priority=-1)
    def resist(self, scene: Scene, moment: BeforeDamage) -> None:
        if (self.resists is None or moment.damage_type in self.resists) and not is_resisted(scene, moment):
            moment.change(self.modifier(moment.amount // 2 - moment.amount, Resistant.id))


def is_resisted(scene: Scene, moment: BeforeDamage) -> bool:
    is_halved = any(change.detail == Resistant.id for change in moment.changes)
    return is_halved or Resistant.holds(scene, moment.subject, moment.damage_type)


def sees(scene: Scene, name: str, other: str) -> bool:
    """As far as conditions and secrecy say. Light and senses are the game master's."""
    is_unseen = scene.has(other, INVISIBLE) or other in scene.state.combatants.secret
    return not (is_unseen or scene.has(name, UNSEEING))


def known_beside(scene: Scene, name: str) -> list[str]:
    """Those next to it who are able. The secret do not count, or a roll would betray them."""
    near = (other for other in scene.beside(name) if other not in scene.state.combatants.secret)
    return [other for other in near if not scene.has(other, INCAPACITATED)]


class Blinded(Condition):
    id = "blinded"
    traits = (UNSEEING,)
    edge = {ATTACK: DISADVANTAGE}
    exposes = {ATTACK: ADVANTAGE}


class Charmed(Condition):
    id = "charmed"
    stacks = True


def is_charmed_by(scene: Scene, name: str, other: str) -> bool:
    return any(effect.source == other for effect in scene.find_all(name, Charmed))


class Deafened(Condition):
    id = "deafened"


class Exhaustion(Condition):
    id = "exhaustion"
    takes = "COUNT"
    stacks = True

    @on(BeforeRoll)
    def tire(self, scene: Scene, moment: BeforeRoll) -> None:
        if D20 in moment.check.tags:
            moment.add(self.modifier(-2 * self.effect.value))

    @on(Pace)
    def slow(self, scene: Scene, moment: Pace) -> None:
        moment.change -= 5 * FOOT * self.effect.value

    @on(EffectStart, ITSELF)
    def kill(self, play: Play, moment: EffectStart) -> None:
        if sum(each.value for each in play.find_all(self.bearer, Exhaustion)) >= DEADLY_EXHAUSTION:
            effects.ensure(play, self.bearer, Dead)


def ease_exhaustion(play: Play, name: str) -> None:
    """By one level."""
    if (tired := play.find(name, Exhaustion)) and tired.value > 1:
        effects.set_value(play, tired, tired.value - 1)
    elif tired:
        effects.end(play, tired, "expired")


class Frightened(Condition):
    id = "frightened"
    stacks = True

    @on(BeforeRoll)
    def unnerve(self, scene: Scene, moment: BeforeRoll) -> None:
        source, grid = self.effect.source, scene.grid
        is_in_sight = source is None or (
            scene.is_present(source)
            and not (grid and not grid.has_line(*map(scene.cells, (self.bearer, source))))
        )
        if is_in_sight and moment.check.first_tag((ATTACK, CHECKS)):
            moment.add(self.as_edge(DISADVANTAGE))


class Incapacitated(Condition):
    id = "incapacitated"
    traits: ClassVar[tuple[str, ...]] = (INCAPACITATED, NO_TURN)
    allows_only = ()
    edge = {INITIATIVE: DISADVANTAGE}


class Invisible(Condition):
    id = "invisible"
    traits = (INVISIBLE,)
    edge = {ATTACK: ADVANTAGE, INITIATIVE: ADVANTAGE}
    exposes = {ATTACK: DISADVANTAGE}


class Poisoned(Condition):
    id = "poisoned"
    edge = {ATTACK: DISADVANTAGE, CHECKS: DISADVANTAGE}


class Prone(Condition):
    id = "prone"
    traits = (LYING,)
    edge = {ATTACK: DISADVANTAGE}

    @on(BeforeRoll, TARGET)
    def lie_low(self, scene: Scene, moment: BeforeRoll) -> None:
        if ATTACK in moment.check.tags:
            moment.add(self.as_edge(ADVANTAGE if (moment.check.distance or 0) <= CELL else DISADVANTAGE))


class Restrained(Condition):
    """Its number, if it has one, is the difficulty of escaping."""

    id = "restrained"
    takes = "[COUNT]"
    traits = (ROOTED,)
    edge = {ATTACK: DISADVANTAGE, "dex-save": DISADVANTAGE}
    exposes = {ATTACK: ADVANTAGE}


class Stunned(Incapacitated):
    id = "stunned"
    exposes = {ATTACK: ADVANTAGE}

    @on(Saving)
    def cannot_avoid(self, scene: Scene, moment: Saving) -> None:
        moment.is_hopeless |= moment.check.first_tag(("str-save", "dex-save")) is not None


class Paralyzed(Stunned):
    id = "paralyzed"
    traits: ClassVar[tuple[str, ...]] = (*Stunned.traits, ROOTED, HELPLESS)


class Petrified(Stunned, Resisting):
    id = "petrified"
    traits = (*Stunned.traits, ROOTED, DOWN)

    @on(BeforeEffect)
    def repel_poison(self, scene: Scene, moment: BeforeEffect) -> None:
        if moment.condition == Poisoned.id:
            moment.repelled_by = self.id


class Unconscious(Paralyzed):
    id = "unconscious"
    traits = (*Paralyzed.traits, UNSEEING)

    @on(EffectStart, ITSELF)
    def let_go(self, play: Play, moment: EffectStart) -> None:
        gear.hold(play, self.bearer, ())

    @on(AfterChange)
    def lie(self, play: Play, moment: AfterChange) -> None:
        effects.ensure(play, self.bearer, Prone)


class Dead(Condition):
    id = "dead"
    traits = (*health.Dead.traits, INCAPACITATED, ROOTED)
    allows_only = ()

    @on(EffectStart, ITSELF)
    def be_free(self, play: Play, moment: EffectStart) -> None:
        """Of what others have laid on it for a time, so that nobody goes on concentrating on a corpse."""
        for effect in play.state.conditions.on(self.bearer):
            is_passing = effect.parent or effect.save_ends or effect.expiry
            if effect.listed and effect.source and is_passing and effect.kind != self.id:
                effects.end(play, effect)


class Surrendered(Condition):
    id = "surrendered"
    traits = (*health.Surrendered.traits, INCAPACITATED)
    allows_only = ()


class Immunities(Rule):
    """A sheet's `immune`, and the condition of that name, may list conditions too."""

    @on(BeforeEffect)
    def repel(self, scene: Scene, moment: BeforeEffect) -> None:
        name, listed = moment.subject, scene.sheet(moment.subject).traits.get(Immune.id)
        applied = [kind for effect in scene.find_all(name, Immune) for kind in effect.details]
        for spelled in (*applied, *listed) if isinstance(listed, tuple) else applied:
            if id_of(scene.rules.text, "condition", spelled, [moment.condition]):
                moment.repelled_by = Immune.id


class HalfCover(Cover):
    id = "half-cover"
    worth = 2

    @on(BeforeRoll)
    def duck(self, scene: Scene, moment: BeforeRoll) -> None:
        best = max(scene.conditions_of_kind(self.bearer, Cover), key=lambda cover: cover.worth)
        if "dex-save" in moment.check.tags and best.effect.id == self.effect.id:
            moment.add(self.modifier(self.worth))


class ThreeQuartersCover(HalfCover):
    id = "three-quarters-cover"
    worth = 5


class TotalCover(Cover):
    id = "total-cover"
    worth = 0


def require_open_to(play: Play, name: str, target: str, is_harmful: bool = True) -> None:
    """For whatever is aimed straight at someone."""
    if play.forced or name == target:
        return
    if play.find(target, TotalCover):
        play.refuse("total-cover", name=target)
    if is_harmful and is_charmed_by(play, name, target):
        play.refuse("charmed", name=name, target=target)


class Underwater(Resisting):
    id = "underwater"
    resists = ("fire",)

    @on(Attempt)
    def shorten(self, scene: Scene, moment: Attempt) -> None:
        check, weapon = moment.check, moment.check.weapon
        if weapon and weapon.range and RANGED in check.tags and (check.distance or 0) > weapon.range:
            scene.refuse("underwater-range", name=self.bearer, limit=scene.length(weapon.range))

    @on(BeforeRoll)
    def impede(self, scene: Scene, moment: BeforeRoll) -> None:
        if (weapon := moment.check.weapon) and ATTACK in moment.check.tags:
            is_apt = weapon.damage_type == "piercing" or fields_of(scene, self.bearer).swim
            if not (MELEE in moment.check.tags and is_apt):
                moment.add(self.as_edge(DISADVANTAGE))


EVERYDAY: tuple[type[Condition], ...] = (
    *(Blinded, Charmed, Deafened, Exhaustion, Frightened, Incapacitated, Invisible, Paralyzed, Petrified),
    *(Poisoned, Prone, Restrained, Stunned, Unconscious, Dead, Surrendered),
    *(HalfCover, ThreeQuartersCover, TotalCover, Underwater),
)
CONTENTS: Contents = (*EVERYDAY, Immunities)
