"""Fights in PostgreSQL. Only this package imports psycopg, and it is imported only when it is used."""

from .store import database_at

__all__ = ["database_at"]
