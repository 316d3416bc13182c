"""How a log names the images that are kept beside it."""

from hashlib import sha256


def digest_of(image: bytes) -> str:
    return sha256(image).hexdigest()


def if_intact(image: bytes | None, digest: str) -> bytes | None:
    """The hash chain covers only the digest, so other bytes under it count as missing."""
    return image if image is not None and digest_of(image) == digest else None
