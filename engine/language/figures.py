"""A weapon's or a power's figures, written as the line that defines it would have them."""

import re
from collections.abc import Collection, Iterator

from ...events import Power, Weapon
from ...events.text import Phrase, say
from ..rules.records import length_paths, to_data
from ..rules.ruleset import Ruleset
from .writing import WrittenDice, WrittenDuration, WrittenStatus, WrittenValue

_ID = re.compile(r"[^\W\d][^|+]*(?<! )")  # in a routine, such as `2 claw + bite|tail`


class WrittenTrait(WrittenValue):
    """A field of the game's own, for reading only: what a text names is in the reader's language too."""

    def say(self, language: str) -> str:
        value, text = self._value, self._rules.text
        if value and isinstance(value, tuple | list):
            return say([WrittenTrait(self._field, item, self._rules) for item in value], language)
        if (written := super().say(language)) != value:
            return written
        sections = ("deed", "weapon", "word", "power", "verb")
        return _ID.sub(lambda found: say(text.term(found[0], *sections), language), written)


class WrittenFigures(Phrase):
    """Those that are not the default, and those of `always`."""

    def __init__(
        self, thing: Weapon | Power, rules: Ruleset, between: str = " ", always: Collection[str] = ()
    ) -> None:
        self._thing, self._rules, self._between, self._always = thing, rules, between, always

    def say(self, language: str) -> str:
        thing, text = self._thing, self._rules.text
        figures = self._weapon(thing) if isinstance(thing, Weapon) else self._power(thing, language)
        return self._between.join(
            " ".join(say(word, language) for word in (text.term(field, "word"), *values))
            for field, *values in figures
        )

    def _weapon(self, weapon: Weapon) -> Iterator[tuple[str, *tuple[object, ...]]]:
        rules, plain = self._rules, Weapon("", "", "")
        yield "kind", rules.text.term(weapon.kind, "word")
        yield from self._changed(weapon, plain, "damage", "damage_type", "hands", "light", "range", "reach")
        yield from self._changed(weapon, plain, "bonus", "to_hit", "ammo")
        yield from self._traits(weapon, rules.weapon_fields)

    def _traits(self, thing: Weapon | Power, fields: type) -> Iterator[tuple[str, object]]:
        rules, usual, lengths = self._rules, to_data(fields()), set(length_paths(fields))
        for field, value in thing.traits.items():
            if value != usual.get(field) or field in self._always:
                shown = WrittenTrait(field, value, rules)
                yield field, rules.unit.of(value) if field in lengths and isinstance(value, int) else shown

    def _power(self, power: Power, language: str) -> Iterator[tuple[str, *tuple[object, ...]]]:
        rules, plain = self._rules, Power("")
        yield from self._changed(power, plain, "cost", "range", "targets")
        if power.area:
            yield "area", rules.text.term(power.area, "word"), rules.unit.of(power.size)
        if power.save:
            yield "save", rules.text.term(power.save.stat, "word"), power.save.dc
        yield from self._changed(power, plain, "to_hit", "damage", "damage_type", "half", "heal", "push")
        yield from self._changed(power, plain, "uses", "recharge")
        for counter, amount in power.spends.items():
            yield "spends", rules.text.term(counter, "word", "power"), amount
        if power.status:
            duration = [WrittenDuration(power.expiry, rules)] if power.expiry else []
            yield (
                "apply",
                " ".join(say(each, language) for each in (WrittenStatus(power.status, rules), *duration)),
            )
        yield from self._traits(power, rules.power_fields)
        if power.text:
            yield "text", f"«{say(rules.text.term(power.text, 'note'), language)}»"
        yield from (("then", WrittenFigures(part, rules)) for part in power.then)

    def _changed(self, thing: object, plain: object, *fields: str) -> Iterator[tuple[str, object]]:
        for field in fields:
            if (value := getattr(thing, field)) == getattr(plain, field) and field not in self._always:
                continue
            if field in ("range", "reach", "push"):
                yield field, self._rules.unit.of(value)
            elif field in ("damage", "heal"):
                yield field, WrittenDice(value, self._rules)
            else:
                yield field.removeprefix("damage_"), WrittenValue(field, value, self._rules)
