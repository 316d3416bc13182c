"""Choosing the audit that suits what is handed in."""

import re
from collections.abc import Iterable
from pathlib import Path

from ...engine import Encounter
from ...engine.errors import input_error
from ...events.chain import SEAL_DIGITS
from ...events.store.places import FilePath, Place, locate
from ..sources import Fight, is_fight_file, log_of
from ..stream import is_players_export, lines_of_export, lines_of_log
from .auditor import Auditor
from .players import PlayersAuditor
from .report import AuditReport
from .whole import WholeAuditor


def audit(
    fight: Fight, *, seal: str | Iterable[str] = (), language: str = "en", seen: FilePath | None = None
) -> AuditReport:
    """Checks a fight, a fight file or a JSON Lines export, whole or the players', against each seal.

    With `seen`, a players' export, it also checks that the fight gives just what that copy holds.
    Raises LogError or InputError only for what cannot be read at all.
    """
    return audit_at(fight if isinstance(fight, Encounter) else locate(fight), seal, language, seen)


def audit_at(
    fight: Encounter | Place, seal: str | Iterable[str], language: str, seen: FilePath | None = None
) -> AuditReport:
    """As `audit`, also for a fight in a store."""
    seals = [_digits(code) for code in ([seal] if isinstance(seal, str) else seal)]
    file = fight.file if isinstance(fight, Place) else None
    auditor: Auditor
    if file is None or is_fight_file(file):
        with log_of(fight, checked=False) as log:
            auditor = WholeAuditor(log)
            auditor.follow(lines_of_log(log))
    else:
        is_players = is_players_export(file)
        if is_players and seen is not None:
            raise input_error("players-stream", path=fight)
        auditor = PlayersAuditor() if is_players else WholeAuditor(None)
        auditor.follow(steps for _, steps in lines_of_export(file, is_players))
    auditor.check_seals(seals)
    if seen is not None and isinstance(auditor, WholeAuditor):
        auditor.check_seen(Path(seen))
    return auditor.report(language)


def _digits(seal: str) -> str:
    digits = re.sub(r"[\s\-–—]", "", seal).lower()
    if not re.fullmatch(f"[0-9a-f]{{{SEAL_DIGITS}}}", digits):
        raise input_error("bad-seal", seal=seal[:60])
    return digits
