"""The table's options as switches, each with the line that flips it."""

from msgspec import Struct

from ....engine.content import option_types
from ....engine.language import WrittenValue, name_key, side_name
from ....engine.rules import Ruleset, required, to_data
from ....events.text import say
from ....projections.fold import FightState
from .form import about


class Switch(Struct):
    id: str
    label: str
    is_on: bool
    line: str


class Switches(Struct):
    players: list[Switch]
    table_dice: list[Switch]
    house_rules: list[Switch]


def switches_of(state: FightState, rules: Ruleset, language: str) -> Switches:
    setting, sides = state.setting, state.combatants.sides

    def word(name: str, section: str = "word") -> str:
        return say(rules.text.term(name, section), language)

    def switch(option: str, name: str, label: str, is_on: bool, flipped: str) -> Switch:
        return Switch(f"{option}/{name}", label, is_on, f"{word('option', 'verb')} {word(option)} {flipped}")

    def listing(option: str, name: str, label: str) -> Switch:
        listed, is_on = setting.options.get(option), setting.lists(option, name)
        others = (
            [each for each in listed if name_key(each) != name_key(name)] if isinstance(listed, tuple) else []
        )
        flipped = ", ".join(map(_quoted, others if is_on else [*others, name]))
        return switch(option, name, label, is_on, flipped or word("none"))

    def of_sides(option: str) -> list[Switch]:
        return [listing(option, side, say(side_name(side), language)) for side in sides]

    # Where a whole side rolls, there is nothing to choose for its members.
    rollers = [
        name
        for side, names in sides.items()
        for name in names
        if setting.lists("table_dice", name)
        or (setting.lists("players", side) and not setting.lists("table_dice", side))
        if name not in sides
    ]
    values = {"footprints": rules.footprints, **to_data(rules.option_fields()), **setting.options}
    return Switches(
        of_sides("players"),
        of_sides("table_dice")
        + [listing("table_dice", name, state.combatants.name_of(name)) for name in rollers],
        [
            switch(
                option,
                "",
                about(rules, f"about-options.{option}", language) or word(option),
                bool(values.get(option)),
                WrittenValue(option, not values.get(option), rules).say(language),
            )
            for option, kind in option_types(rules).items()
            if required(kind) is bool
        ],
    )


def _quoted(name: str) -> str:
    """Always, or it could be taken for the beginning of another."""
    return f"«{name}»" if {*name} & {*'"“”„'} else f'"{name}"'
