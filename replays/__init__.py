"""All that reads history. The names listed here are public."""

from .auditing.report import AuditReport, Finding, Intervention
from .auditing.running import audit
from .narration.explanation import explain
from .rebuilding import rebuild

__all__ = ["AuditReport", "Finding", "Intervention", "audit", "explain", "rebuild"]
