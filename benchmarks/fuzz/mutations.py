"""Small damage to real input."""

import re
from collections.abc import Sequence
from random import Random

_PIECES = re.compile(r"\w+|\s+|.", re.DOTALL)
_NUMBER = re.compile(r"\b[0-9]+|(?<=d)[0-9]+")
_NUMBERS = (
    "0",
    "-1",
    "9",
    "999",
    "1000",
    "1001",
    "10000",
    "1000000",
    "1000001",
    "9" * 5000,
    "1e999",
    "²",
    "٣",
)
_ODDITIES = (
    *"@|+-*/\\\"'`()[]{}<>,.:;=#!_\n\t\0\u0301\u202e\ufeffßİ½🎲",
    *("", "NaN", "null", "true", "[]", "{}", '""', "{name}", "1000d10000", "d%", "1d2!", "x1000", "a" * 101),
)


def mutated(text: str, others: Sequence[str], random: Random) -> str:
    """`others` lend their words."""
    for _ in range(random.choice((1, 1, 2, 4))):
        if random.random() < 0.3 and (numbers := list(_NUMBER.finditer(text))):
            found = random.choice(numbers)
            text = text[: found.start()] + random.choice(_NUMBERS) + text[found.end() :]
            continue
        pieces, lent = _PIECES.findall(text), _PIECES.findall(random.choice(others)[:5000])
        start, lent_from = random.randint(0, len(pieces)), random.randint(0, len(lent))
        stop = start + random.choice((0, 1, 1, 1, 2, 5))
        repeated = "".join(pieces[start:stop])[:30] * random.choice((2, 12, 300, 3000))
        borrowed = "".join(lent[lent_from : lent_from + random.choice((1, 3, 9))])
        pieces[start:stop] = random.choice(("", repeated, borrowed, borrowed, random.choice(_ODDITIES)))
        text = "".join(pieces)
    return text


def damaged(data: bytes, random: Random) -> bytes:
    """Mostly near the start, where a binary format says what it holds."""
    changed = bytearray(data)
    for _ in range(random.choice((1, 1, 3, 10))):
        at = random.randrange(min(len(data), random.choice((64, 512, len(data)))))
        changed[at : at + random.choice((1, 1, 1, 4))] = random.choice((b"\0", b"\xff", random.randbytes(1)))
    return bytes(changed if random.random() < 0.9 else changed[: random.randrange(len(data))])
