"""The choices that a rule can put to someone."""

from attrs import frozen

YES_OR_NO = ("yes", "no")


@frozen
class Choice:
    """Its text is the message `question.ID`, and `Play.choose` asks it.

    A correction that raises it anew takes the `default`; `odds` and simulations take the first option.
    Only the one who is asked, and the game master, learn of a `private` one.
    """

    id: str
    options: tuple[str, ...]
    default: str
    private: bool = False
    keeps_dice: tuple[str, ...] = ()  # the answers after which the dice typed with the line still count
