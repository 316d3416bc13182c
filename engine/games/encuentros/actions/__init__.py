"""The chapter's actions, manoeuvres and movement, each with the conditions that it causes."""

from . import area, attack, holds, jumps, manoeuvres, moving, readiness, skills, stealth

MODULES = (area, attack, holds, jumps, manoeuvres, moving, readiness, skills, stealth)
