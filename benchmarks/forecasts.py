"""What `odds` and `simulate` cost."""

from collections.abc import Iterator
from functools import partial

from asalto.engine import Encounter, registry
from asalto.engine.content.weapons import catalogue_of

from . import either_release
from .crowds import BLAST
from .fights import Workshop, skirmish
from .lines import plain_attack
from .timing import Row, against, alternately, cpu_seconds

_BLASTS = ("explosive", "area")  # the kinds of weapon with which there is no `attack`


def odds(workshop: Workshop) -> Iterator[Row]:
    for game in registry.names():
        attack = plain_attack(game)
        weapons = [name for name, its in catalogue_of(registry.load(game)).items() if its.kind not in _BLASTS]
        fights = [_started(skirmish(game, 10, 20, hp=15, weapons=[name])) for name in weapons]
        line = "odds force Red 1: attack Blue 1"
        sides = [partial(cpu_seconds, fight.send, line) for fight in fights]
        plain, *spans = alternately(attack, *sides, times=workshop.fewer(5))
        span, weapon = max(zip(spans, weapons, strict=True))
        yield Row(
            f"`odds` of an attack in `{game}`, with the dearest of {len(weapons)} weapons, in plain attacks",
            f"{against(span, plain)}; `{weapon}`",
            span / plain,
            at_most=100,
            sound=all(fight.send(line)["result"]["exact"] for fight in fights),
        )

        crowd = _started(skirmish(game, 200, None, hp=15, powers=["blast"]) | {"powers": BLAST})
        everyone = "odds force Red 1: cast blast at all red, all blue"
        plain, span = alternately(attack, partial(cpu_seconds, crowd.send, everyone), times=workshop.fewer(3))
        yield Row(
            f"`odds` of an area over 200 in `{game}`, in plain attacks", against(span, plain), span / plain
        )


def fifth_edition(workshop: Workshop) -> Iterator[Row]:
    """Release 1.0 did not have it."""
    scenarios = (skirmish(game, 10, 20, hp=15, apart=12) for game in ("5e", "cobardes"))
    sides = [partial(either_release.fight, each, workshop.fewer(20)) for each in scenarios]
    fifth, other = alternately(*sides, times=workshop.fewer(3))
    title = "`simulate`, five a side on a map: fights a second in `5e` against `cobardes`"
    yield Row(title, f"{1 / fifth:.0f} against {1 / other:.0f}", other / fifth)


def _started(scenario: dict[str, object]) -> Encounter:
    fight = Encounter.create(scenario, seed="bench")
    fight.do("start")
    return fight
