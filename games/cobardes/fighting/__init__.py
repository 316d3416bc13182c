"""The book's ways to attack and to defend, each with the conditions that it causes."""

from . import aid, aim, attacks, block, explosives, stances

MODULES = (attacks, aim, block, stances, aid, explosives)
