"""Each event as a row of text. Bookkeeping, such as budgets and countdowns, is passed over."""

from collections.abc import Callable, Iterable, Iterator
from functools import singledispatch
from typing import Any

from ... import events as e
from ...engine.lines.writing import Written, WrittenValue
from ...events.wording import Phrase
from .phrases import Joined, Told, Wording


def narrate(events: Iterable[e.Event], words: Wording) -> Iterator[Told]:
    previous = None
    for event in events:
        # The count that an initiative roll gives has just been told as its total.
        is_echo = isinstance(event, e.InitiativeSet) and isinstance(previous, e.Rolled)
        if not is_echo and (told := tell(event, words)):
            yield told
        previous = event


def line_of(declared: e.Declared, words: Wording) -> Phrase:
    """A declaration as it would be typed in full."""
    line = Written(declared.action, words.rules)
    return words.told("named", name=declared.action.actor, line=line) if declared.action.actor else line


@singledispatch
def tell(event: e.Event, words: Wording) -> Told | None:
    return None


@tell.register
def _opened(event: e.FightOpened, words: Wording) -> Told:
    return Told("title", words.told("opened", title=event.title or words.told("untitled"), rules=event.rules))


@tell.register
def _declared(event: e.Declared, words: Wording) -> Told:
    marks = [
        *([words.told("forced")] if event.forced else []),
        *([words.told("replaces", step=event.replaces)] if event.replaces else []),
        *([words.told("passed")] if event.passed else []),
        *([words.told("by", by=event.by)] if event.by else []),
    ]
    return Told("line", Joined([line_of(event, words), words.aside(marks)]), event.step)


@tell.register
def _asked(event: e.Asked, words: Wording) -> Told:
    return Told("question", words.question(event))


@tell.register
def _answered(event: e.Answered, words: Wording) -> Told:
    said = words.text.term(event.choice, "word") if event.choice else words.told("answered-dice")
    return Told("line", words.told("named", name=words.who(event.actor), line=said), event.step)


@tell.register
def _revised(event: e.Revised, words: Wording) -> Told:
    by = words.aside([words.told("by", by=event.by)] if event.by else [])
    return Told("revision", Joined([words.told(event.kind, target=event.target), by]), event.step)


@tell.register
def _rolled(event: e.Rolled, words: Wording) -> Told:
    faces: object = " ".join(map(str, event.faces))
    asides: list[object] = [*words.edges(event.edges)]
    if event.origin == "called":
        total = event.total - sum(modifier.value for modifier in event.modifiers)
        faces = words.told("called-natural" if event.faces else "called", total=total, natural=faces)
    elif event.typed:
        asides.append(words.told("partly-typed" if event.key else "typed", typed=event.typed))
    parts = words.modifiers(event.against_parts) if len(event.against_parts) > 1 else []
    against = (
        ""
        if event.against is None
        else Joined([words.told("against", against=event.against), words.aside(parts, " ")])
    )
    rolled = words.told(
        "rolled",
        roller=words.who(event.roller),
        purpose=words.purpose(event.purpose, event.weapon),
        dice=event.dice,
        faces=faces,
        modifiers=Joined(["", *words.modifiers(event.modifiers)], " "),
        total=event.total,
        against=against,
        asides=words.aside(asides, "; "),
    )
    return Told("roll", rolled)


@tell.register
def _resolved(event: e.Resolved, words: Wording) -> Told:
    key = f"verdict.{event.rule}-{event.outcome}"
    if key not in words.text:  # from another revision of the rules
        key = f"verdict.check-{'success' if event.success else 'failure'}"
    facts = {"length": words.length(event.length), "place": words.place(event.cell)}
    return Told("verdict", words.text(key, actor=words.who(event.actor), target=event.target, **facts))


@tell.register
def _reminded(event: e.Reminded, words: Wording) -> Told | None:
    if (key := f"reminder.{event.rule}") not in words.text:
        return None
    facts = {"actor": event.actor, "target": event.target, "amount": event.amount}
    return Told("reminder", words.text(key, text=words.quote(event.text), **facts))


@tell.register
def _noted(event: e.Noted, words: Wording) -> Told:
    return Told("note", words.told("noted-secret" if event.secret else "noted", text=event.text))


def _health(hp: int | None, words: Wording) -> object:
    return "" if hp is None else words.told("health", hp=str(hp).replace("-", "−"))


@tell.register
def _damaged(event: e.Damaged, words: Wording) -> Told:
    absorbed = [words.told("absorbed", amount=event.absorbed)] if event.absorbed else []
    kind = (
        words.told("damage-kind", kind=words.text.term(event.damage_type, "kind"))
        if event.damage_type
        else ""
    )
    facts = {"kind": kind, "changes": words.aside([*words.modifiers(event.changes), *absorbed])}
    key = "bleeds" if event.rule == "dying" else "damaged"
    return Told(
        "harm",
        words.told(key, target=event.target, amount=event.amount, health=_health(event.hp, words), **facts),
    )


@tell.register
def _healed(event: e.Healed, words: Wording) -> Told:
    return Told(
        "harm",
        words.told("healed", target=event.target, amount=event.amount, health=_health(event.hp, words)),
    )


@tell.register
def _health_set(event: e.HealthSet, words: Wording) -> Told:
    if event.hp is None:
        return Told("detail", words.told("tally", target=event.target, amount=event.damage_taken))
    return Told("detail", words.told("health-set", target=event.target, health=_health(event.hp, words)))


@tell.register
def _effect_applied(event: e.EffectApplied, words: Wording) -> Told | None:
    effect = event.effect
    if not effect.listed:
        return Told("detail", memory) if (memory := words.memory(effect)) else None
    status = words.status(effect.kind, effect.value, effect.details, effect.label)
    asides = [
        *([words.duration(effect.expiry)] if effect.expiry else []),
        *([words.told("secret")] * effect.secret),
    ]
    return Told(
        "detail",
        words.told("effect-applied", bearer=effect.bearer, status=status, duration=words.aside(asides)),
    )


@tell.register
def _effect_ended(event: e.EffectEnded, words: Wording) -> Told | None:
    condition = words.rules.conditions.get(event.kind)
    if condition and not condition.listed:
        return None
    status = words.status(event.kind, label=condition is None)
    return Told("detail", words.told("effect-ended", bearer=event.bearer, status=status))


@tell.register
def _round_started(event: e.RoundStarted, words: Wording) -> Told:
    return Told("round", words.round(event.round, event.surprise))


@tell.register
def _activated(event: e.Activated, words: Wording) -> Told:
    return Told("turn", words.told("activated" if event.actor else "nobody-active", actor=event.actor))


@tell.register
def _won(event: e.FightWon, words: Wording) -> Told:
    return Told(
        "title", words.told("won", side=words.side(event.side), how=words.text.term(event.objective, "win"))
    )


@tell.register
def _joined(event: e.Joined, words: Wording) -> Told:
    entrant = event.entrant
    asides = [
        *([] if entrant.hp is None else [words.told("hit-points", hp=entrant.hp)]),
        *map(words.weapon, entrant.holding),
        *([words.told("secret")] * entrant.secret),
    ]
    return Told(
        "detail",
        words.told("joined", name=entrant.name, side=words.side(entrant.side), asides=words.aside(asides)),
    )


@tell.register
def _moved(event: e.Moved, words: Wording) -> Told | None:
    if event.manner == "deployed":
        return None
    key = key if (key := f"manner.{event.manner}") in words.text else "manner.walk"
    place = (
        words.place(event.to, "to-cell") if event.path else words.place(None if event.length else event.to)
    )
    return Told(
        "detail", words.text(key, target=event.target, length=words.length(event.length), place=place)
    )


@tell.register
def _sheet_changed(event: e.SheetChanged, words: Wording) -> Told:
    field, value = (
        words.text.term(event.field.split(".")[-1], "word"),
        WrittenValue(event.field, event.value, words.rules),
    )
    return Told("detail", words.told("sheet-changed", target=event.target, field=field, value=value))


@tell.register
def _weapon_lost(event: e.WeaponLost, words: Wording) -> Told | None:
    if event.ground is None:
        return None
    facts = {"weapon": words.weapon(event.weapon), "place": words.place(event.ground.at)}
    return Told("detail", words.told("weapon-dropped", target=event.target, **facts))


@tell.register
def _ammo_changed(event: e.AmmoChanged, words: Wording) -> Told | None:
    if event.ammo is None:
        return None
    return Told(
        "detail", words.told("ammo", target=event.target, weapon=words.weapon(event.weapon), ammo=event.ammo)
    )


@tell.register
def _hands_changed(event: e.HandsChanged, words: Wording) -> Told:
    holding = [*map(words.weapon, event.holding)]
    return Told(
        "detail", words.told("holding" if holding else "empty-hands", target=event.target, holding=holding)
    )


# The events whose own fields fill their message.
_PLAIN: dict[type[e.Event], str] = {
    e.OrderSet: "order",
    e.InitiativeSet: "initiative",
    e.FightEnded: "ended",
    e.SeedCommitted: "seed-committed",
    e.SeedRevealed: "seed-revealed",
    e.OptionSet: "option",
    e.DistanceSet: "distance",
    e.Left: "left",
    e.Concealed: "concealed",
    e.Revealed: "revealed",
    e.SideChanged: "side-changed",
    e.WeaponGained: "weapon-gained",
    e.WeaponWorn: "weapon-worn",
}


def _plain(event: e.Event, words: Wording) -> Told:
    facts = {field: getattr(event, field) for field in event.__struct_fields__}
    worded: dict[str, Callable[[Any], object]] = {
        "weapon": words.weapon,
        "length": words.length,
        "side": words.side,
        "order": lambda order: [*map(words.side, order)],
        "option": lambda name: words.text.term(name, "word"),
    }
    facts |= {field: word(facts[field]) for field, word in worded.items() if field in facts}
    return Told("detail", words.told(_PLAIN[type(event)], **facts))


for _kind in _PLAIN:
    tell.register(_kind, _plain)
