"""Failing a test, whatever runs it."""


def require(holds: object, fault: str) -> None:
    """Unlike `assert`, it is there under `python -O` too."""
    if not holds:
        raise AssertionError(fault)
