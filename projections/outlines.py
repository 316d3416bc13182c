"""Events in outline, for a fold that is only after the state: three kinds are decoded without their fields.

Those three are half of a log's bytes. No part reads a declaration's fields or a verdict's, and rolls matter
only to the keys of later dice, which are not state. A state folded so must not be played on.
"""

from msgspec import Struct

from ..events.codec import EVENT_TYPES


class _Outline(Struct, frozen=True, gc=False, tag_field="type"):
    pass


class DeclaredOutline(_Outline, frozen=True, tag="declared"):
    """It still ends the question that was waiting."""


class _RolledOutline(_Outline, frozen=True, tag="rolled"):
    pass


class _ResolvedOutline(_Outline, frozen=True, tag="resolved"):
    pass


OUTLINED_TYPES: dict[str, type[Struct]] = {
    **EVENT_TYPES,
    "declared": DeclaredOutline,
    "rolled": _RolledOutline,
    "resolved": _ResolvedOutline,
}
