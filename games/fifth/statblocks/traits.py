"""Traits: those that the game has code for, those that are powers, and when to show the rest."""

from .attacks import CHARGE
from .damage import read_damage
from .draft import Draft, Reading, add_text
from .effects import SAVE, Effects, save_of
from .phrases import Cursor, Table, dice_of, listed, phrase
from .saves import read_roll, read_targets

_AWAKE = r"(?:isn't incapacitated|doesn't have the incapacitated condition)"
_FEATURES = {
    name: phrase(pattern + r"\.?")
    for name, pattern in {
        "pack-tactics": r"§ has advantage on (?:an )?attack rolls? against a creature if at"
        r" least one of (?:§'s|its)"
        rf" allies is within 5 <FEET> of the creature and the ally {_AWAKE}",
        "magic-resistance": r"§ has advantage on saving throws against spells and other magical effects",
        "magic-weapons": r"§'s weapon attacks are magical",
        "legendary-resistance": r"if § fails a saving throw, <SELF> can choose to succeed instead",
        "bloodied-fury": r"while bloodied, § has advantage on attack rolls",
        "flyby": r"§ doesn't provoke (?:an )?opportunity attacks? when it (?:flies|moves) out of"
        r" an enemy's reach",
        "undead-fortitude": r"if damage reduces § to 0 hit points, it (?:makes|must make) a"
        r" constitution saving"
        r" throw (?:\(DC 5 plus|with a DC of 5 ?\+) ?the damage"
        r" taken[),] unless the damage is radiant or from a"
        r" critical hit\. on a success(?:ful save)?, § drops to 1 hit point instead",
        "evasion": r"if § is subjected to an effect that allows it to make a dexterity saving"
        r" throw to take only"
        r" half damage, § instead takes no damage if it succeeds on the sav(?:e|ing throw),? and only half"
        r" damage if it fails(?:\. it can't use this trait if it has the incapacitated condition)?",
    }.items()
}
_REGENERATES = phrase(
    r"§ regains (<AMOUNT>) hit points at the start of (?:each of its turns|its turn)"
    r"(?P<alive> if it has at least 1 hit point)?<STOP>"
)
_STOPPED = phrase(
    r"if § takes (<KIND>(?:,? (?:or )?<KIND>){0,3}) damage, this trait doesn't function"
    r" (?:on|at the start of) §'s next turn<STOP>"
)
_UNDYING = phrase(r"§ dies only if it starts its turn with 0 hit points and doesn't regenerate<STOP>")
_BURSTS = phrase(r"§ explodes when it dies\.|when § dies, it explodes(?: in a [a-z ]{1,30})?(?:\.|, and)")
_AURA = phrase(r"at the (start|end) of each of (?:§'s|its) turns(?=,)")
_TAKES = phrase("takes")
_UNLESS_OUT = phrase(r"(?: unless § has the incapacitated condition)?<STOP>")
_THORNS = phrase(
    r"a creature that (?:touches § or )?hits (?:§|it) with a melee attack(?: roll)?"
    r"(?: while within (?P<range><N>) <FEET> of it)? takes"
)
_TOUCH = phrase("a creature that touches §")
_NEAR = phrase(
    r"any (?:creature|(?P<enemy>enemy)) that starts its turn "
    r"(?:in an? (?P<size><N>)<FOOT>emanation originating from|within (?P<range><N>) <FEET> of) §(?=\.| must)"
)
_CHARGES = phrase(
    r"if § moves at least (?P<run><N>) <FEET> straight toward a (?:target|creature) and then hits it with"
    r" (?:an?|its) (?P<weapon><NAME>)(?: attack)? on the same turn(?=,)"
)
_MOMENTS = {
    "turn-start": phrase(r"^at the start of|at the start of (?:each of )?(?:§'s|its) turns?\b"),
    "turn-end": phrase(r"^at the end of|(?:if §|if it) ends (?:any|its) turn"),
    "death": phrase(r"when (?:§|it) dies|^if (?:§ dies|destroyed)"),
    "struck": phrase(r"hits (?:§|it) with|§ is hit\b|attack roll hits §"),
    "damaged": phrase(
        r"(?:if|when|whenever|trigger:) § (?:takes|is subjected to) [\w ]{0,30}damage|§ drops to 0"
    ),
    "hit": phrase(r"when (?:§|it) hits\b"),
}


def moment_of(text: str) -> str:
    """When to show an entry that is only text."""
    return next((when for when, pattern in _MOMENTS.items() if pattern.search(text)), "first-turn")


def read_feature(draft: Draft, reading: Reading) -> bool:
    name = next((name for name, pattern in _FEATURES.items() if pattern.fullmatch(reading.entry.text)), None)
    if name and "uses" in reading.head:
        draft.add_power(reading, {"like": name, "uses": reading.head["uses"]}, name)
    elif name:
        draft.add_to_list("features", name)
    return bool(name)


def read_regeneration(draft: Draft, reading: Reading) -> bool:
    cursor = Cursor(reading.entry.text)
    if not (found := cursor.take(_REGENERATES)):
        return False
    power = reading.head | {"when": "turn-start", "heal": dice_of(found[1])}
    power |= {"least_hp": 1} if found["alive"] else {}
    if found := cursor.take(_STOPPED):
        power["stopped_by"] = listed(found[1].lower())
    is_undying = cursor.take(_UNDYING)
    if not cursor.is_done:  # it may say when this does not work
        return False
    if is_undying:
        draft.add_to_list("features", "undying")
    draft.add_power(reading, power)
    return True


def read_charge(draft: Draft, reading: Reading) -> bool:
    cursor = Cursor(reading.entry.text)
    if not ((found := cursor.take(_CHARGES)) and (weapon := draft.deed(found["weapon"])) in draft.weapons):
        return False
    power = reading.head | {"when": "hit", "weapon": weapon, CHARGE: int(found["run"])}
    Effects(cursor, power).read()
    draft.add_power(reading, power)
    return True


def read_aura(draft: Draft, reading: Reading) -> bool:
    """Nobody aims these, so none is played unless it is clear whom it catches."""
    for read in (_burst, _glow, _thorns, _stench):
        cursor, power = Cursor(reading.entry.text), {**reading.head}
        if read(cursor, power):
            add_text(power, cursor.rest())
            draft.add_power(reading, power)
            if touch := _TOUCH.match(reading.entry.text):  # the game has no moment for that
                draft.remind(reading, f"{touch[0]}…")
            return True
    return False


def _burst(cursor: Cursor, power: Table) -> bool:
    power["when"] = "death"
    return bool(cursor.take(_BURSTS)) and read_roll(cursor, power) and "area" in power


def _glow(cursor: Cursor, power: Table) -> bool:
    if not (found := cursor.take(_AURA)):
        return False
    power |= {"when": f"turn-{found[1].lower()}"} | read_targets(cursor)
    return "area" in power and bool(cursor.take(_TAKES)) and _harms(cursor, power)


def _thorns(cursor: Cursor, power: Table) -> bool:
    if not (found := cursor.take(_THORNS)):
        return False
    power |= {"when": "struck", "against": "melee"} | (
        {"range": int(found["range"])} if found["range"] else {}
    )
    return _harms(cursor, power)


def _harms(cursor: Cursor, power: Table) -> bool:
    power |= read_damage(cursor) or {}
    return "damage" in power and bool(cursor.take(_UNLESS_OUT))


def _stench(cursor: Cursor, power: Table) -> bool:
    save = cursor.take(SAVE)
    if not (near := cursor.take(_NEAR)):
        return False
    power |= {"when": "near-turn-start", "range": int(near["size"] or near["range"])}
    power |= {"affects": "enemies"} if near["enemy"] else {}
    if save:
        power |= save_of(save)
        Effects(cursor, power).read_save(power)
    else:
        Effects(cursor, power).read()
    return True
