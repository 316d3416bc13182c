"""The table as callers see it: a copy of their own, which depends on the steps in force alone."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from ..events import Board, Expiry, Gauge
from ..events.vocabulary.base import Cell
from .table import Table


class EffectState(Struct, frozen=True):
    """One application of a condition or label."""

    kind: str
    value: int
    details: tuple[str, ...]
    expiry: Expiry | None
    label: bool
    secret: bool


class CombatantState(Struct, frozen=True):
    """`gauges` holds the game's own figures, such as `fatigue`; in JSON they stand beside the rest."""

    side: str
    hp: int | None
    max_hp: int | None
    damage_taken: int
    conditions: tuple[str, ...]
    effects: tuple[EffectState, ...]
    at: Cell | None
    holding: tuple[str, ...]
    weapons: tuple[str, ...]
    ammo: Mapping[str, int]
    abilities: Mapping[str, int] | None
    initiative: int | None
    secret: bool
    gauges: Mapping[str, int | float | None]


class Question(Struct, frozen=True):
    """A choice or a roll that the fight waits for. `to` is None for the game master."""

    kind: str
    to: str | None
    options: tuple[str, ...]
    dice: str | None


class State(Struct, frozen=True):
    """Lengths are in the game's unit."""

    title: str
    rules: str
    round: int | None
    active: str | None
    order: tuple[str, ...]
    winner: str | None
    ended: bool
    question: Question | None
    distance: int | float | None
    map: Board | None
    combatants: Mapping[str, CombatantState]

    def to_dict(self) -> dict[str, Any]:
        """Plain dicts and lists, in the shape of `asalto state --json`."""
        state: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        for combatant in state["combatants"].values():
            combatant.update(combatant.pop("gauges"))
        return state


def state_of(table: Table) -> State:
    setting = table.setting
    return State(
        title=setting.title,
        rules=setting.rules,
        round=table.initiative.round,
        active=table.initiative.active,
        order=table.initiative.order,
        winner=setting.winner,
        ended=setting.ended,
        question=question_of(table),
        distance=None if setting.distance is None else setting.unit.of(setting.distance),
        map=table.positions.board,
        combatants={name: _combatant(table, name) for name in table.cast.side_of},
    )


def question_of(table: Table) -> Question | None:
    asked = table.dialogue.question
    return Question(asked.question, asked.to, asked.options, asked.dice) if asked else None


def _combatant(table: Table, name: str) -> CombatantState:
    sheet = table.cast.sheets.get(name)
    listed = [effect for effect in table.conditions.on(name) if effect.listed]
    return CombatantState(
        side=table.cast.side_of[name],
        hp=table.health.hp[name],
        max_hp=sheet.max_hp if sheet else None,
        damage_taken=table.health.damage_taken[name],
        conditions=table.conditions.listed_kinds(name),
        effects=tuple(EffectState(e.kind, e.value, e.details, e.expiry, e.label, e.secret) for e in listed),
        at=table.positions.at.get(name),
        holding=table.gear.holding[name],
        weapons=table.gear.carried[name],
        ammo=dict(table.gear.ammo[name]),
        abilities=dict(sheet.abilities) if sheet else None,
        initiative=table.initiative.counts.get(name),
        secret=name in table.cast.secret,
        gauges={gauge.name: _read(table, name, gauge) for gauge in table.setting.gauges},
    )


def _read(table: Table, name: str, gauge: Gauge) -> int | float | None:
    if gauge.reads == "effect":
        return sum(e.value for e in table.conditions.on(name) if e.kind == gauge.name and not e.label)
    left = table.budgets.left.get(name, {}).get(gauge.name)
    return None if left is None else table.setting.unit.of(left)
