"""What has changed since the first rules.

Where a question may follow a change, a line of the first rules is still played by them, or a fight that was
saved at that question could not take its answer. The other changes are listed for the audit.
"""

from ...engine.rules import Revision, Scene


def is_first_revision(scene: Scene) -> bool:
    """True only while an old line is played again: any new line upgrades the fight first."""
    return scene.state.setting.revision == 1


REVISIONS = (Revision(2),)
