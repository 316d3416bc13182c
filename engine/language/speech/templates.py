"""The line that an everyday word stands for, as the keys of a `speech.toml` write it."""

from functools import cached_property

WHO, SAID = "WHO", "SAID"
_WITH = "with:"


class Template:
    """`damage WHO`, `grapple pin`, `attack with:knife|melee`, `dash; move`.

    After the verb come words for its grammar, which count where the sentence has none of its own. WHO says
    that the sentence's subject is the one named, and SAID that its words are the line's text. Lines before
    a semicolon are played first, as they stand.
    """

    def __init__(self, key: str) -> None:
        *self.preludes, line = key.split("; ")
        self.verb, *self.words = line.split()

    @cached_property
    def verbs(self) -> list[str]:
        return [*(line.split()[0] for line in self.preludes), self.verb]

    @cached_property
    def weapon(self) -> str | None:
        """Weapons or kinds of weapon, with bars between them."""
        return next((word.removeprefix(_WITH) for word in self.words if word.startswith(_WITH)), None)
