"""A power's `then`, `text` and `like`, in a game that ships no powers."""

import pytest

from asalto.engine import Encounter, InputError
from support import cast, protocol, started


def nested(depth):
    return {"then": [nested(depth - 1)]} if depth else {"damage": "1"}


@pytest.mark.parametrize("power", [nested(4), {"then": [{"damage": "1"}] * 13}], ids=["deep", "many"])
def test_too_many_parts_are_refused_with_the_limits(power):
    with pytest.raises(InputError, match="12"):
        Encounter.create(cast("generic", powers={"zap": power}))


def test_like_needs_a_power_of_the_game():
    with pytest.raises(InputError, match="fireball"):
        Encounter.create(cast("generic", powers={"zap": {"like": "fireball"}}))


def test_a_text_is_shown_to_the_game_master():
    fight = started("generic", powers={"zap": {"text": "The lights go out."}})
    send, name = protocol(fight), fight.state.active
    assert "The lights go out." in send(f"force {name}: cast zap")["text"]
