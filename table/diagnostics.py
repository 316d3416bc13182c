"""What the program is doing, for `--verbose`. Without it, structlog is not even imported."""

import sys
from typing import Any

_logger: Any = None


def switch_on() -> None:
    import structlog

    global _logger
    processors: list[Any] = [
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
    ]
    processors.append(
        structlog.dev.ConsoleRenderer() if sys.stderr.isatty() else structlog.processors.JSONRenderer()
    )
    _logger = structlog.wrap_logger(structlog.PrintLogger(sys.stderr), processors=processors)


def bind(**context: object) -> None:
    """Adds to every later entry."""
    global _logger
    _logger = _logger and _logger.bind(**context)


def note(event: str, **facts: object) -> None:
    if _logger:
        _logger.info(event, **facts)
