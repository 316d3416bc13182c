"""A simulated turn: the best of what is on offer, again and again, until the turn is spent."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from ....engine.rules import CELL, DOWN, NO_TURN, Sandbox, Tactics, budget, counters, powers
from ....events import Action, Power
from .. import grants
from ..conditions import Prone
from ..economy import OFFHAND, attack_routines, light_weapons_used
from ..grants import Grant
from ..magic.slots import can_afford
from ..magic.smites import JustHit
from ..power_fields import traits_of
from ..routines import length_of
from ..tags import ACTION, BONUS, FREE, LEGENDARY, MOVEMENT, ROOTED
from ..vitality import Dying
from .options import Option, Options

MOST_DEEDS = 12  # in one routine
MOST_TURNS_AFTER = 200  # death saves settle long before
CROWD, FEW, CLOSE_BY = 30, 8, 2 * CELL
FAR_OFF, BREAKING_AWAY = 0.4, 0.6  # what is left of the worth of a deed out of this turn's reach, or of melee


class FifthTactics(Tactics):
    def __init__(self, fight: Sandbox, name: str) -> None:
        super().__init__(fight, name)
        self._options, self._weighed_at = self._weigh(), fight.state.pending.links

    @property
    def options(self) -> Options:
        """They are weighed anew only once something has happened."""
        if self._weighed_at != (now := self.fight.state.pending.links):
            self._options, self._weighed_at = self._weigh(), now
        return self._options

    def _weigh(self) -> Options:
        """In a crowd it thinks only of the nearest, or a round would cost the square of the crowd."""
        fight, name = self.fight, self.name
        everyone = fight.state.combatants.side_of
        if len(everyone) <= CROWD:
            return Options(fight, name, list(everyone))
        around = fight.within(fight.cells(name), CLOSE_BY) if fight.grid else everyone
        friends = (each for each in around if each != name and not fight.are_enemies(name, each))
        return Options(fight, name, [name, *islice(self.nearest_first(), FEW), *islice(friends, FEW)])

    def play(self) -> None:
        fight, name = self.fight, self.name
        if fight.find(name, Prone):
            self._do("stand")
        self._open_with_bonus()
        if not self._act():
            self._get_nearer()
        elif self._surge():
            self._act()
        self._close_with_bonus()

    @classmethod
    def between_turns(cls, fight: Sandbox) -> None:
        legendary = {name for name, its in fight.state.counters.left.items() if LEGENDARY in its}
        for name in list(filter(legendary.__contains__, fight.state.combatants.side_of)):
            is_able = name != fight.state.initiative.active and not fight.has(name, NO_TURN)
            if is_able and counters.left(fight, name, LEGENDARY):
                cls(fight, name)._take_legendary()

    @classmethod
    def wind_up(cls, fight: Sandbox) -> None:
        """The winners tend their dying. The beaten are left to their death saves: nobody finishes them."""
        for _ in range(MOST_TURNS_AFTER):
            dying = [name for name in fight.state.combatants.side_of if fight.find(name, Dying)]
            if not dying:
                return
            active = fight.state.initiative.active
            if active and fight.side(active) == fight.state.setting.winner:
                cls(fight, active)._tend([name for name in dying if not fight.are_enemies(active, name)])
            fight.do_first([[Action("next")]])

    def speed(self) -> int:
        return budget(self.fight, self.name, MOVEMENT)

    # The parts of a turn

    def _open_with_bonus(self) -> None:
        """Such as a rage or a word of healing. A turn has one slot, which the action may use better."""
        bonuses = list(self.options.powers((BONUS, FREE)))
        if any(each.action.number and each.worth > 0 for each in bonuses):
            actions = self._actions()
            best = max(map(self._promise, actions), default=0)
            slotless = max((self._promise(each) for each in actions if not each.action.number), default=0)
            bonuses = [each for each in bonuses if not each.action.number or each.worth + slotless > best]
        self._take(lambda: bonuses)

    def _act(self) -> bool:
        if has_acted := self._take(self._actions):
            self._follow_through()
        return has_acted

    def _surge(self) -> bool:
        fight, name = self.fight, self.name
        ready = [
            each for each in powers.of(fight, name) if traits_of(each).surge and can_afford(fight, name, each)
        ]
        is_of_use = bool(ready) and any(map(self._is_in_reach, self._actions()))
        return is_of_use and any(self._do(powers.CAST, power=each.name) for each in ready)

    def _get_nearer(self) -> None:
        if self.fight.has(self.name, ROOTED):
            self._do("escape")
        elif self.fight.grid and any(self.moves_to(self.enemies(), CELL)) and self._do("dash"):
            self._approach(self.enemies(), CELL)

    def _close_with_bonus(self) -> None:
        """With a bonus action that grants attacks, a second light weapon, or whatever has become worth it."""
        self._take_grant(BONUS)
        if budget(self.fight, self.name, OFFHAND) and any(light_weapons_used(self.fight, self.name)):
            self._take(lambda: (each for each in self.options.attacks() if each.weapon and each.weapon.light))
        if budget(self.fight, self.name, BONUS):
            self._take(lambda: self.options.powers((BONUS,)))

    def _take_legendary(self) -> None:
        best = max((each.worth for each in self._within_reach(self.options.powers((LEGENDARY,)))), default=0)
        if not self._take_grant(LEGENDARY, better_than=best):
            self._take(lambda: self.options.powers((LEGENDARY,)))

    def _tend(self, dying: list[str]) -> None:
        def cures() -> Iterator[Option]:
            return (each for each in self.options.powers((ACTION, BONUS)) if each.target in dying)

        if dying and not self._take(cures):
            self._approach(dying, CELL)
            self.fight.do_first([Action("stabilise", self.name, (name,))] for name in dying)

    # Routines

    def _actions(self) -> list[Option]:
        """A deed that begins a routine is worth the rest of that too."""
        routine, deeds = Grant(attack_routines(self.fight, self.name)), self.options.deeds
        best = self._best_of_each(deeds)
        rest = {
            each.deed: _worth_of(routine.after(each.deed, each.weapon), best)
            for each in best
            if routine.allows(each.deed)
        }
        return [Option(each.worth + rest.get(each.deed, 0), *each[1:]) for each in deeds if each.worth > 0]

    def _best_of_each(self, deeds: Iterable[Option]) -> list[Option]:
        """By weapon or power, the best first."""
        best = {each.deed: each for each in sorted(deeds, key=self._promise)}
        return sorted(best.values(), key=lambda each: -each.worth)

    def _follow_through(self) -> None:
        """Plays what is left of the routines that are open."""

        def allowed() -> list[Option]:
            held = [grant for _, grant in grants.held_by(self.fight, self.name) if not _is_spent(grant)]
            deeds = self.options.deeds if held else []
            return [each for each in deeds if any(grant.allows(each.deed, each.weapon) for grant in held)]

        for _ in range(MOST_DEEDS):
            if not self._take(allowed):
                return

    def _take_grant(self, cost: str, better_than: float = 0) -> bool:
        """Uses the power of this cost that grants the best attacks, and makes them."""
        granting = [
            each for each in powers.of(self.fight, self.name) if each.cost == cost and traits_of(each).grants
        ]
        if not granting:
            return False
        deeds = self._best_of_each(self._within_reach(self.options.deeds))

        def worth(power: Power) -> float:
            return _worth_of(Grant((traits_of(power).grants or "",)), deeds)

        wanted = sorted((each for each in granting if worth(each) > better_than), key=worth, reverse=True)
        if is_taken := any(self._do(powers.CAST, power=each.name) for each in wanted):
            self._follow_through()
        return is_taken

    # One deed

    def _take(self, offer: Callable[[], Iterable[Option]]) -> bool:
        """Goes towards the most promising option, and then plays the best that the rules allow from there.

        The move is a plan of its own, or one that met a deadly opportunity attack would be taken back.
        """
        fight = self.fight
        options = [] if fight.has(self.name, NO_TURN) else [each for each in offer() if each.worth > 0]
        best = max(options, key=self._promise, default=None)
        if best and not self._is_in_reach(best) and self._approach([best.target], best.reach):
            options = list(offer())
        is_taken = fight.do_first([each.action] for each in self._within_reach(options))
        if is_taken and (hit := fight.find(self.name, JustHit)) and not fight.has(hit.target or "", DOWN):
            smites = self._within_reach(self.options.powers((BONUS, FREE), "after-hit"))
            fight.do_first([each.action] for each in smites)
        return is_taken

    def _promise(self, option: Option) -> float:
        gap = self.fight.distance(self.name, option.target) - option.reach
        if gap <= 0:
            return option.worth
        if gap > self.speed():  # nobody runs at the enemy for the sake of a spell
            share = FAR_OFF if option.weapon else FAR_OFF**3
        else:
            share = BREAKING_AWAY if self.options.appraiser.is_engaged else 1
        return share * option.worth - gap / CELL / 100  # the nearer of two that are alike

    def _within_reach(self, options: Iterable[Option]) -> list[Option]:
        """The best first."""
        near = (each for each in options if each.worth > 0 and self._is_in_reach(each))
        return sorted(near, key=lambda each: -each.worth)

    def _is_in_reach(self, option: Option) -> bool:
        fight, name, target = self.fight, self.name, option.target
        if not (grid := fight.grid) or target == name:
            return True
        return fight.distance(name, target) <= option.reach and grid.has_line(
            fight.cells(name), fight.cells(target)
        )

    def _approach(self, others: list[str], reach: int) -> bool:
        return self.speed() >= CELL and self.fight.do_first([move] for move in self.moves_to(others, reach))

    def _do(self, verb: str, power: str | None = None) -> bool:
        return self.fight.do_first([[Action(verb, self.name, power=power)]])


def _is_spent(grant: Grant) -> bool:
    return len(grant.deeds) >= max(map(length_of, grant.routines))


def _worth_of(grant: Grant, deeds: list[Option]) -> float:
    """Of what is left of it, if each place goes to the first of these that fits."""
    worth = 0.0
    for _ in range(MOST_DEEDS):
        fitting = next((each for each in deeds if grant.allows(each.deed, each.weapon)), None)
        if fitting is None:
            break
        worth, grant = worth + fitting.worth, grant.after(fitting.deed, fitting.weapon)
    return worth
