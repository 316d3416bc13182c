"""All that reads history. The names listed here are public."""

from .auditing.auditor import audit
from .auditing.report import AuditReport, Finding, Intervention
from .narration.explanation import explain
from .rebuilding import rebuild

__all__ = ["AuditReport", "Finding", "Intervention", "audit", "explain", "rebuild"]
