"""Health and conditions."""

from ....events import CounterSet, Damaged, EffectApplied, EffectEnded, Healed, HealthSet
from ..phrases import Told, Wording


def damaged(event: Damaged, words: Wording) -> Told:
    changes = words.modifiers(event.changes)
    if event.absorbed:
        changes.append(words.told("absorbed", amount=event.absorbed))
    key = f"harm.{event.rule}"
    kind: object = ""
    if event.damage_type:
        kind = words.told("damage-kind", kind=words.text.term(event.damage_type, "kind"))
    phrase = words.text(
        key if key in words.text else "told.damaged",
        target=event.target,
        amount=event.amount,
        health=_health(event.hp, words),
        kind=kind,
        changes=words.aside(changes),
    )
    return Told("harm", phrase)


def healed(event: Healed, words: Wording) -> Told:
    health = _health(event.hp, words)
    return Told("harm", words.told("healed", target=event.target, amount=event.amount, health=health))


def health_set(event: HealthSet, words: Wording) -> Told:
    if event.hp is None:
        return Told("detail", words.told("tally", target=event.target, amount=event.damage_taken))
    return Told("detail", words.told("health-set", target=event.target, health=_health(event.hp, words)))


def _health(hp: int | None, words: Wording) -> object:
    return "" if hp is None else words.told("health", hp=hp)


def counter_set(event: CounterSet, words: Wording) -> Told:
    counter = words.text.term(event.counter, "word", "power")
    return Told(
        "detail",
        words.told("counter", target=event.target, counter=counter, left=event.left, full=event.full),
    )


def applied(event: EffectApplied, words: Wording) -> Told | None:
    effect = event.effect
    if not effect.listed:
        memory = words.memory(effect)
        return Told("detail", memory) if memory else None
    asides = []
    if effect.expiry:
        asides.append(words.duration(effect.expiry))
    if effect.secret:
        asides.append(words.told("secret"))
    status = words.effect(effect)
    phrase = words.told("effect-applied", bearer=effect.bearer, status=status, duration=words.aside(asides))
    return Told("detail", phrase)


def ended(event: EffectEnded, words: Wording) -> Told | None:
    condition = words.rules.conditions.get(event.kind)
    if condition and not condition.listed:
        return None
    status = words.status(event.kind, label=condition is None)
    return Told("detail", words.told("effect-ended", bearer=event.bearer, status=status))
