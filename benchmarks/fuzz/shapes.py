"""Inputs that are made to cost as much as the limits allow."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from asalto.engine import registry

from .inputs import play_power
from .trials import Trial, play, read_roster

MOST = 1_000_000
_CASTS = ("cast zap at Brute dice 20", "cast zap at Brute level 9", "sheet", "odds cast zap at Brute", "next")
_BLOCK = "Ogre\nLarge Giant\nAC 11\nHP 68 (8d10 + 24)\nSpeed 40 ft.\nActions\n"
_CLUB = "Club. Melee Attack Roll: +6, reach 5 ft. Hit: 13 (2d8 + 4) Bludgeoning damage"


def _nested(part: dict[str, object], width: int, depth: int) -> dict[str, object]:
    return part | {"then": [_nested(part, width, depth - 1)] * width} if depth else part


_POWERS = (
    *({"rays": True, "targets": count, "attack": "ranged", "damage": "1d4"} for count in (50, 1000, MOST)),
    {"rays": True, "targets": 50, "damage": "1000d6"},
    _nested({"damage": "1000d6", "apply": '"marked" 1000d6 fire each turn'}, 6, 2),
    _nested({"rays": True, "targets": 100, "damage": "1d4"}, 12, 2),
    *(_nested({"damage": dice}, 12, 3) for dice in ("1d4", "1000d6")),
    _nested({"apply": '"marked" 1000d6 fire each turn'}, 12, 3),
    _nested({"damage": "1"}, 1, 200),
    *({"level": 1, field: "1000d6", "upcast": "1000d6"} for field in ("damage", "heal", "temp_hp")),
    {"level": 1, "damage": "1d6", "upcast": "500d8"},
    {"level": 1, "apply": "exhaustion 1", "upcast": "1000000"},
    {"level": MOST, "innate": MOST, "damage": "1d6", "upcast": "1d8"},
    {"level": 1, "innate": MOST, "damage": "1d6", "upcast": "1d8"},
    {"attack": "ranged", "damage": "1000d10000"},
    {"text": "ñ" * 100_000},
    {"grants": "1000000 attack", "push": MOST, "pull": MOST, "rounds": MOST},
    {"when": "damaged", "damage": "1", "area": "emanation 1000000", "cost": "free"},
)
_SHEETS: tuple[dict[str, object], ...] = (
    {"attacks": MOST},
    {"legendary": MOST, "level": MOST, "slots": [MOST] * 1000},
    {"multiattack": ["+".join(["1000000 attack"] * 250)] * 20},
    {"multiattack": ["+".join(["dagger|zap"] * 10_000)]},
    *({"name": name, "multiattack": [name], "powers": ["zap", name]} for name in ("a@b", "a|b", "a+b", "@")),
)
_FILLERS = (" ", "\n", "(", "*", "1", "1d6 + ", "A. ", "a, ", "or ", "<", "| ", "Hit: ", "DC 1 ", "\nActions")


def hostile(scratch: Path) -> Iterator[Trial]:
    for power in _POWERS:
        yield Trial(str(power), partial(play_power, power, _CASTS))
    for sheet in _SHEETS:
        lines = (*["attack Brute"] * 8, "sheet", "next")
        yield Trial(str(sheet), partial(play_power, {"damage": "1"}, lines, **sheet))
    for game in registry.names():
        two = {"rules": game, "combatants": [{"name": name, "side": name, "hp": MOST} for name in "AB"]}
        for name in ("a@b", "@", "a@", "a|b", "a+b"):
            lines = (f'weapon "{name}" kind melee damage 1000d6', f'give A "{name}"', "start", "sheet A")
            attack = f'force A: attack B with "{name}" dice 20 20'
            yield Trial(f"{game}: {name}", partial(play, two, *lines, attack, f"odds {attack}"))
        for word in ("A ", "A, ", "attack B and ", "(", '"', "+1d6 ", "ready ", "force ", "amend 2 ", "1 "):
            line = f"attack {word * (3990 // len(word))}"
            yield Trial(line, partial(play, two, "start", line, line[7:], line[:110], line[7:110]))
    path = scratch / "hostile.txt"
    for filler in _FILLERS:
        for start in (
            "",
            "Ogre\nAC 11\nHP 9\nSpeed ",
            _BLOCK + _CLUB,
            f"{_BLOCK}Multiattack. The ogre makes ",
        ):
            path.write_text(text := start + filler * (100_000 // len(filler)) + "x.\n" + _CLUB, "utf-8")
            yield Trial(text, partial(read_roster, path, "5e"))
