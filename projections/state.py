"""The state as callers see it: a copy of their own, which depends on the steps in force alone."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from ..events import Board, Door, Expiry, Gauge
from ..events.vocabulary.base import Cell, Segment
from .fold import FightState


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
    counters: Mapping[str, int] | None = None
    name: str = ""
    size: str | None = None
    defence: int | None = None
    image: str | None = None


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
    walls: tuple[Segment, ...] = ()
    doors: tuple[Door, ...] = ()
    image: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """Plain dicts and lists, in the shape of `asalto state --json`."""
        public: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        for combatant in public["combatants"].values():
            combatant.update(combatant.pop("gauges"))
        return public


def state_of(state: FightState) -> State:
    setting, layout = state.setting, state.terrain.layout
    return State(
        title=setting.title,
        rules=setting.rules,
        round=state.initiative.round,
        active=state.initiative.active,
        order=state.initiative.order,
        winner=setting.winner,
        ended=setting.ended,
        question=question_of(state),
        distance=None if setting.distance is None else setting.unit.of(setting.distance),
        map=state.terrain.board,
        combatants={name: _combatant(state, name) for name in state.combatants.side_of},
        walls=layout.walls if layout else (),
        doors=layout.doors if layout else (),
        image=layout.image if layout else None,
    )


def question_of(state: FightState) -> Question | None:
    asked = state.pending.question
    return Question(asked.question, asked.to, asked.options, asked.dice) if asked else None


def _combatant(state: FightState, name: str) -> CombatantState:
    sheet = state.combatants.sheets.get(name)
    listed = [effect for effect in state.conditions.on(name) if effect.listed]
    return CombatantState(
        side=state.combatants.side_of[name],
        hp=state.health.hp[name],
        max_hp=sheet.max_hp if sheet else None,
        damage_taken=state.health.damage_taken[name],
        conditions=state.conditions.listed_kinds(name),
        effects=tuple(EffectState(e.kind, e.value, e.details, e.expiry, e.label, e.secret) for e in listed),
        at=state.positions.at.get(name),
        holding=state.gear.holding[name],
        weapons=state.gear.carried[name],
        ammo=dict(state.gear.ammo[name]),
        abilities=dict(sheet.abilities) if sheet else None,
        initiative=state.initiative.counts.get(name),
        secret=name in state.combatants.secret,
        gauges={gauge.name: _read(state, name, gauge) for gauge in state.setting.gauges},
        counters=dict(state.counters.left.get(name, {})) if sheet else None,
        name=state.combatants.name_of(name),
        size=state.combatants.size_of(name) or None,
        defence=sheet.defence if sheet else None,
        image=state.combatants.images.get(name),
    )


def _read(state: FightState, name: str, gauge: Gauge) -> int | float | None:
    if gauge.reads == "effect":
        return sum(e.value for e in state.conditions.on(name) if e.kind == gauge.name and not e.label)
    left = state.budgets.left.get(name, {}).get(gauge.name)
    return None if left is None else state.setting.unit.of(left)
