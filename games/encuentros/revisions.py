"""What has changed since the first rules.

Where a question may follow a change, a line of the first rules is still played by them, or a fight that was
saved at that question could not take its answer. The other changes are listed for the audit.
"""

from ...engine.rules import Revision, Scene, actor_of, gear
from ...events import Action


def is_first_revision(scene: Scene) -> bool:
    """True only while an old line is played again: any new line upgrades the fight first."""
    return scene.state.setting.revision == 1


def _strikes_at_one_of_several_guns(scene: Scene, action: Action) -> bool:
    readied = [effect.action for effect in scene.state.conditions.on(actor_of(action)) if effect.action]
    return any(
        gear.has_gun(scene, line.target, weapon, copies=2)
        for line in (readied if action.verb == "react" else [action])
        if line.verb == "disarm" and line.targets
        for weapon in scene.state.gear.holding[line.target]
    )


REVISIONS = (
    Revision(2, ["give", "pickup"], where=gear.adds_to_guns),
    Revision(2, ["disarm", "react"], where=_strikes_at_one_of_several_guns),
)
