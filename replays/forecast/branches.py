"""Every way in which a line's dice can fall, found by playing it again and again with chosen faces."""

from bisect import bisect
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import Generic, NamedTuple, TypeVar

from ...engine.dice import Draw, FaceSource, faces_of, rolls_in
from ...engine.rules import Play
from ...events import Rolled
from ...events.codec import encode
from .totals import Faces, ways_to_add_up

BRANCHES = 10_000
"""The most that are followed exactly."""

SAMPLES = 2_000
"""Plays spent on the branches beyond those."""

# So that a line that touches a crowd answers soon too.
_MOST_ROLLS = 12
_MOST_EVENTS_FOLLOWED = 150_000
_MOST_EVENTS_SAMPLED = 50_000
_DICE_AN_EVENT = 3  # about as slow to roll as one event is to play

Ending = TypeVar("Ending", bound=Hashable)


class _Branch(NamedTuple):
    chosen: tuple[Faces, ...]  # the faces of its first engine rolls
    chance: Fraction


class Tree(Generic[Ending]):
    """`chances` has each ending's chance. Of their sum, the part `sampled` is an estimate."""

    def __init__(self, play: Callable[[FaceSource], Play], judge: Callable[[Play], Ending]) -> None:
        self._play, self._judge = play, judge
        self._random = Random(0)  # nothing to do with the fight's dice, and the same answer each time
        self.chances: dict[Ending, Fraction] = defaultdict(Fraction)
        self.branches = self.samples = 0
        unfinished = self._follow()
        self.sampled = sum((branch.chance for branch in unfinished), Fraction())
        if unfinished:
            self._sample(unfinished)

    def _follow(self) -> list[_Branch]:
        """Roll by roll, as far as the limits allow. Returns the branches that it had to leave."""
        waiting, too_wide, events = deque([_Branch((), Fraction(1))]), [], 0
        joined: dict[Hashable, _Branch] = {}  # those that go on alike wait here for each other
        while waiting or joined:
            if self.branches + len(waiting) > BRANCHES or events >= _MOST_EVENTS_FOLLOWED:
                break
            is_joined = not waiting
            chosen, chance = branch = joined.pop(next(iter(joined))) if is_joined else waiting.popleft()
            play, draws = self._play_from(chosen)
            events += len(play.events)
            if len(draws) == len(chosen):
                self.chances[self._judge(play)] += chance
                self.branches += 1
            elif not is_joined and (story := _story_so_far(play, len(chosen))):
                first, so_far = joined.get(story, (chosen, 0))
                joined[story] = _Branch(first, so_far + chance)
            elif len(draws) <= _MOST_ROLLS and (ways := _ways_on(play, draws[len(chosen)])):
                waiting += [_Branch((*chosen, *faces), chance * share) for faces, share in ways]
            else:
                too_wide.append(branch)
        return [*waiting, *joined.values(), *too_wide]

    def _sample(self, unfinished: list[_Branch]) -> None:
        """At even spaces along their chances, which strays less than drawing each sample by itself."""
        ends = list(accumulate(float(branch.chance / self.sampled) for branch in unfinished[:-1]))
        offset = self._random.random()
        points = [(place + offset) / SAMPLES for place in range(SAMPLES)]
        self._random.shuffle(points)  # so that stopping early favours no branch
        seen, events = Counter[Ending](), 0
        while points and events < _MOST_EVENTS_SAMPLED:
            play, _ = self._play_from(unfinished[bisect(ends, points.pop())].chosen)
            events += len(play.events) + sum(
                len(roll.faces) // _DICE_AN_EVENT for roll in rolls_in(play.events)
            )
            seen[self._judge(play)] += 1
            self.samples += 1
        for ending, count in seen.items():
            self.chances[ending] += self.sampled * count / self.samples

    def _play_from(self, chosen: tuple[Faces, ...]) -> tuple[Play, list[Draw]]:
        """With these faces first, and then random ones."""
        upcoming, draws = iter(chosen), []

        def faces(draw: Draw) -> Sequence[int]:
            draws.append(draw)
            return next(upcoming, ()) or draw.faces(lambda die, _: self._random.choice(faces_of(die.sides)))

        return self._play(faces), draws


def _story_so_far(play: Play, chosen: int) -> Hashable | None:
    """All that the rest of the play follows from, if rules have just judged the last of so many rolls."""
    story, told = list[object](), 0
    for start, end, typed_left in play.shortcuts.judged:
        story += play.events[told:start]
        story += [event for event in play.events[start:end] if not isinstance(event, Rolled)]
        told = end
        if sum(roll.key is not None for roll in rolls_in(play.events[:end])) == chosen:
            return encode(story), typed_left
    return None


def _ways_on(play: Play, draw: Draw) -> list[tuple[tuple[Faces, ...], Fraction]] | None:
    """How the next roll can fall, together with those that are only added to it. None if too many."""
    first = _roll_of(draw, play)
    rolls = next((each for each in play.shortcuts.summed if each[0] is first), [first])
    if any(roll.typed for roll in rolls) or not all(roll.key for roll in rolls):
        rolls = [first]
    return ways_to_add_up([(roll.dice, roll.faces[: roll.typed]) for roll in rolls])


def _roll_of(draw: Draw, play: Play) -> Rolled:
    """Rolls are not always recorded in the order drawn: a bonus die comes before the roll that it adds to."""
    return next(roll for roll in rolls_in(play.events) if (roll.roller, roll.purpose, roll.key) == draw[:3])
