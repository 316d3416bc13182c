"""Checks with an ability or skill, and resistance to what they are made against."""

from ...engine.rules import ADVANTAGE, CHECKS, Check, Resistant, Scene
from ...events import Edge, Modifier
from .sheet import SKILLS
from .tags import D20


def resistance(scene: Scene, name: str, kind: str | None) -> list[Edge]:
    """Why someone resists this, as the advantage that it gives. Empty if it does not."""
    if Resistant.is_on_sheet(scene, name, kind):
        return [Edge(Resistant.id, ADVANTAGE)]
    applied = Resistant.applied(scene, name, kind)
    return [Resistant(applied).as_edge(ADVANTAGE)] if applied else []


def bonus(scene: Scene, name: str, stat: str) -> Modifier:
    return Modifier(stat, scene.stat(name, stat))


def better_of_strength_and_dexterity(scene: Scene, name: str) -> str:
    """By modifier, and then by score."""
    scores = scene.sheet(name).abilities
    return max("str", "dex", key=lambda ability: (scene.ability(name, ability), scores[ability]))


def check_of(
    scene: Scene,
    name: str,
    stat: str,
    *tags: str,
    purpose: str | None = None,
    target: str | None = None,
    against: tuple[Modifier, ...] | int | None = None,
) -> Check:
    """A skill's check is also one of its ability, for whatever helps or hinders that."""
    all_tags = (D20, CHECKS, stat, SKILLS.get(stat, stat), *tags)
    return Check(name, purpose or stat, all_tags, (bonus(scene, name, stat),), target=target, against=against)


def passive(scene: Scene, name: str, ability: str) -> tuple[Modifier, ...]:
    """The score itself, as something to roll against."""
    return (Modifier(ability, scene.sheet(name).abilities[ability], detail="passive"),)
