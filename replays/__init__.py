"""All that reads history. The names listed here are public."""

from .auditing.auditor import audit
from .auditing.report import AuditReport, Finding, Intervention
from .rebuilding import rebuild
from .telling.explanation import explain

__all__ = ["AuditReport", "Finding", "Intervention", "audit", "explain", "rebuild"]
