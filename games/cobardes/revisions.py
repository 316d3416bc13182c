"""What has changed since the first rules.

Where a question may follow a change, a line of the first rules is still played by them, or a fight that was
saved at that question could not take its answer. The other changes are listed for the audit.
"""

from ...engine.rules import Revision, Scene, actor_of, gear, plain, ways
from ...events import Action


def is_first_revision(scene: Scene) -> bool:
    """True only while an old line is played again: any new line upgrades the fight first."""
    return scene.state.setting.revision == 1


def _handles_one_of_several_guns(scene: Scene, action: Action) -> bool:
    actor = actor_of(action)
    handled = [action.weapon] if action.weapon else scene.state.gear.holding[actor]
    return any(gear.has_gun(scene, actor, weapon, copies=2) for weapon in handled)


def _contests_one_of_several_guns(scene: Scene, action: Action) -> bool:
    """Either of the two may lose its main weapon, and the other may take it."""
    both = (actor_of(action), action.target)
    return any(
        gear.has_gun(scene, loser, gun, copies=2) or gear.has_gun(scene, winner, gun)
        for loser, winner in (both, both[::-1])
        for gun in scene.state.gear.holding[loser][:1]
    )


def _follows_an_odd_diagonal(scene: Scene, action: Action) -> bool:
    return ways.owes_long_step(scene, actor_of(action))


def _may_miss_without_a_map(scene: Scene, action: Action) -> bool:
    weapon = scene.state.gear.weapons[action.weapon or ""]
    return weapon.kind == "explosive" and not scene.grid and (action.range or 0) > (weapon.range or 0)


def _boards_an_allys_vehicle(scene: Scene, action: Action) -> bool:
    allies = scene.state.combatants.sides[scene.side(actor_of(action))]
    seats = (
        effect for ally in allies for effect in scene.state.conditions.on(ally) if effect.kind == "mounted"
    )
    return any(plain(vehicle) == plain(action.subject or "") for seat in seats for vehicle in seat.details)


REVISIONS = (
    Revision(2, ["mount"], where=_boards_an_allys_vehicle),
    Revision(2, ["throw"], where=_may_miss_without_a_map),
    Revision(2, ["move", "run"], where=_follows_an_odd_diagonal),
    Revision(2, ["drop", "stow", "reload"], where=_handles_one_of_several_guns),
    Revision(2, ["disarm"], where=_contests_one_of_several_guns),
    Revision(2, ["give", "pickup"], where=gear.adds_to_guns),
)
