"""Who is on the field, where, and with what in hand."""

from ....engine.language import WrittenValue
from ....events import AmmoChanged, HandsChanged, Joined, MapLaid, Moved, OptionSet, SheetChanged, WeaponLost
from ..phrases import Spoken, Told, Wording


def option_set(event: OptionSet, words: Wording) -> Told:
    value = WrittenValue(event.option, event.value, words.rules)
    option = Spoken(words.text.term(event.option, "word"))
    return Told("detail", words.told("option", option=option, value=value))


def joined(event: Joined, words: Wording) -> Told:
    entrant = event.entrant
    asides: list[object] = []
    if entrant.hp is not None:
        asides.append(words.told("hit-points", hp=entrant.hp))
    asides += map(words.weapon, entrant.holding)
    if entrant.secret:
        asides.append(words.told("secret"))
    phrase = words.told(
        "joined", name=entrant.name, side=words.side(entrant.side), asides=words.aside(asides)
    )
    return Told("detail", phrase)


def moved(event: Moved, words: Wording) -> Told | None:
    if event.manner == "deployed":
        return None
    if not (event.length or event.to) and event.manner != "vanished":
        return Told("detail", words.told("moved-unmeasured", target=event.target))
    key = f"manner.{event.manner}"
    if key not in words.text:
        key = "manner.walk"
    place: object = ""
    if event.path:
        place = words.place(event.to, "to-cell")
    elif not event.length:
        place = words.place(event.to)
    return Told(
        "detail", words.text(key, target=event.target, length=words.length(event.length), place=place)
    )


def map_laid(event: MapLaid, words: Wording) -> Told:
    rows, key = event.board.rows, "line-laid" if event.board.grid == "line" else "map-laid"
    return Told("detail", words.told(key, width=len(rows[0]), height=len(rows)))


def sheet_changed(event: SheetChanged, words: Wording) -> Told:
    field = words.text.term(event.field.split(".")[-1], "word")
    value = WrittenValue(event.field, event.value, words.rules)
    return Told("detail", words.told("sheet-changed", target=event.target, field=field, value=value))


def weapon_lost(event: WeaponLost, words: Wording) -> Told | None:
    if event.ground is None:
        return None
    weapon = words.weapon(event.weapon)
    place = words.place(event.ground.at)
    return Told("detail", words.told("weapon-dropped", target=event.target, weapon=weapon, place=place))


def ammo_changed(event: AmmoChanged, words: Wording) -> Told | None:
    if event.ammo is None:
        return None
    weapon = words.weapon(event.weapon)
    each = words.aside(event.each, " + ")
    return Told("detail", words.told("ammo", target=event.target, weapon=weapon, ammo=event.ammo, each=each))


def hands_changed(event: HandsChanged, words: Wording) -> Told:
    holding = [words.weapon(name) for name in event.holding]
    key = "holding" if holding else "empty-hands"
    return Told("detail", words.told(key, target=event.target, holding=holding))
