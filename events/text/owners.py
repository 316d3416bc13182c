"""Ids such as `bite@Wolf`. A fight has one weapon or power of an id, and a wolf's bite is not a bear's."""

_MARK = "@"


def owned(name: str, owner: str) -> str:
    return f"{name}{_MARK}{owner}"


def common_name(name: str) -> str:
    """What it is called at the table."""
    return name.partition(_MARK)[0] or name
