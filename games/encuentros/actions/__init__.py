"""The chapter's actions, manoeuvres and movement, each with the conditions that it causes."""

from . import area, attack, holds, jumps, manoeuvres, moving, push, readiness, riding, skills, stealth

MODULES = (area, attack, holds, jumps, manoeuvres, moving, push, readiness, riding, skills, stealth)
