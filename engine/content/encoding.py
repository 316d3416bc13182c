"""Which encoding some bytes are in. Files, piped scripts and exports all ask here."""

import math

_NARROW = ["utf_8", "cp1252"]
# Almost any bytes pass for UTF-16, so without a mark it is on offer only if the first character has a zero.
_BY_PLACE_OF_ZERO = {-1: [*_NARROW, "utf_16", "utf_32"], 0: ["utf_16_be", "utf_32"], 1: ["utf_16_le"]}


def encoding_of(data: bytes, *, may_be_wide: bool = True) -> str:
    """Bytes that fit no encoding get `cp1252`, so that decoding them fails as the caller sees fit."""
    from charset_normalizer import from_bytes  # slow to load, and most commands read no text

    match = from_bytes(
        data,
        cp_isolation=_BY_PLACE_OF_ZERO[data[:2].find(0)] if may_be_wide else _NARROW,
        # Judged by its looks, `ÑANDÚ Óscar` in UTF-8 is taken for Windows-1252. With a sample of one byte
        # and no threshold, only the mark and being valid count.
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        return "cp1252"
    return "utf_8_sig" if match.encoding == "utf_8" and match.bom else match.encoding
