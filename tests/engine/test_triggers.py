"""Who hears a moment, and in which order."""

import pytest

from asalto.engine import Encounter, Refused, limits
from asalto.engine.rules import (
    ALLY,
    ANYONE,
    FIELD,
    FOE,
    ITSELF,
    SELF,
    SOURCE,
    TARGET,
    AfterChange,
    AfterDamage,
    Condition,
    EffectEnd,
    EffectStart,
    Feature,
    Moment,
    Rule,
    WeaponProperty,
    effects,
    gear,
    health,
    on,
    verb,
)
from asalto.events import Noted
from asalto.replays import audit
from support.games import scenario

WEAPONS = {name: {"kind": "melee", "damage": "1d4"} for name in ("rod", "fan")}


class Ring(Moment):
    """A game's own moment."""

    subject = target = source = None

    def __init__(self, subject=None, target=None, source=None):
        self.subject, self.target, self.source = subject, target, source


@verb("ring", "[NAME [NAME [NAME]]]")
def ring(play, action):
    play.announce(Ring(*action.targets))


def listener(base, label, role=SELF, act=None, **options):
    """A rule that notes its label and its bearer. Everyone has a feature, and every weapon a property."""

    class Listening(base):
        id, stacks = label, True
        is_borne_by = belongs_to = classmethod(lambda *_: True)

        @on(Ring, role, **options)
        def hear(self, play, moment):
            weapon = self.weapon.name if base is WeaponProperty else ""
            play.emit(Noted(" ".join(filter(None, [label, getattr(self, "bearer", ""), weapon]))))
            if act:
                act(self, play)

    return Listening


@pytest.fixture
def game(shelf):
    def open_with(*contents):
        shelf.install(ring, *contents)
        return Encounter.create(scenario(Ann={"holding": ["rod", "fan"]}) | {"weapons": WEAPONS})

    return open_with


def heard(fight, *lines):
    """The notes of the last line."""
    events = [fight.do(line).events for line in lines][-1]
    assert audit(fight).findings == ()
    return [event.text for event in events if isinstance(event, Noted)]


@pytest.mark.parametrize(
    ("role", "bearers"),
    [
        (SELF, ["Bob"]),
        (TARGET, ["Dee"]),
        (SOURCE, ["Cy"]),
        (ALLY, ["Ann"]),
        (FOE, ["Cy", "Dee"]),
        (ANYONE, ["Ann", "Cy", "Bob", "Dee"]),
    ],
)
def test_a_role_picks_its_bearers_in_the_order_they_joined(game, role, bearers):
    fight = game(listener(Feature, "ear", role))
    assert heard(fight, "start dice 1 2 3 4", "ring Bob Dee Cy") == [f"ear {name}" for name in bearers]


def test_a_moment_about_nobody_is_heard_only_by_those_who_hear_all(game):
    by_role = [listener(Feature, role.name, role) for role in (SELF, TARGET, SOURCE, ALLY, FOE)]
    fight = game(*by_role, listener(Condition, "nosy", ANYONE), listener(Rule, "law"))
    assert heard(fight, "apply Dee nosy", "ring") == ["law", "nosy Dee"]


def test_the_games_own_rules_come_first_and_then_the_roles_in_their_order(game):
    backwards = [
        listener(Condition, role.name.lower(), role) for role in (ANYONE, FOE, ALLY, SOURCE, TARGET, SELF)
    ]
    fight = game(*backwards, listener(Rule, "law"), listener(Rule, "bylaw"))
    borne = ["Ann anyone", "Cy foe", "Ann ally", "Cy source", "Dee target", "Bob self"]
    assert heard(fight, *(f"apply {each}" for each in borne), "ring Bob Dee Cy") == [
        *("law", "bylaw"),
        *("self Bob", "target Dee", "source Cy", "ally Ann", "foe Cy", "anyone Ann"),
    ]


def test_one_bearer_hears_by_features_then_weapons_then_effects_oldest_first(game):
    kinds = {"young": Condition, "old": Condition, "edge": WeaponProperty, "gift": Feature}
    fight = game(*(listener(base, label, ANYONE) for label, base in kinds.items()))
    assert heard(fight, "apply Cy old", "apply Ann old", "apply Ann young", "ring") == [
        *("gift Ann", "edge Ann rod", "edge Ann fan", "old Ann", "young Ann"),
        *("gift Cy", "old Cy", "gift Bob", "gift Dee"),
    ]


def test_priority_comes_before_all_else(game):
    fight = game(
        listener(Rule, "late", priority=1),
        listener(Feature, "plain"),
        listener(Condition, "early", FOE, priority=-1),
    )
    assert heard(fight, "apply Dee early", "ring Ann") == ["early Dee", "plain Ann", "late"]


def test_a_listener_may_say_when(game):
    def is_hurt(rule, scene, moment):
        return health.missing(scene, rule.bearer) > 0

    assert heard(game(listener(Feature, "sore", ANYONE, when=is_hurt)), "damage Bob 1", "ring") == [
        "sore Bob"
    ]


@pytest.mark.parametrize(("stacks", "times"), [(True, 2), (False, 1)])
def test_a_condition_given_twice_hears_twice_only_if_it_stacks(game, stacks, times):
    echo = listener(Condition, "echo")
    echo.stacks = stacks
    assert heard(game(echo), "apply Ann echo", "apply Ann echo", "ring Ann") == ["echo Ann"] * times


def test_an_effect_hears_its_own_start_and_end_and_not_anothers(game):
    class Mark(Condition):
        id, stacks, takes = "mark", True, "COUNT"

        @on(EffectStart, ITSELF)
        @on(EffectEnd, ITSELF)
        def tell(self, play, moment):
            play.emit(Noted(f"{type(moment).__name__} {self.effect.value}"))

    fight = game(Mark)
    assert heard(fight, "apply Ann mark 1", "apply Ann mark 2") == ["EffectStart 2"]
    assert heard(fight, "clear Ann mark") == ["EffectEnd 1", "EffectEnd 2"]


def test_a_thing_on_the_field_listens_as_anyone_and_after_everyone(game):
    trap, deaf = listener(Condition, "trap", ANYONE), listener(Condition, "deaf", FOE)

    @verb("lay")
    def lay(play, action):
        for kind in (trap, deaf):
            effects.apply(play, FIELD, kind)

    assert heard(game(trap, deaf, lay), "lay", "apply Dee trap", "ring Ann") == ["trap Dee", "trap"]


def test_an_effect_that_an_earlier_listener_ended_hears_nothing(game):
    frail = listener(Condition, "frail")
    fight = game(
        frail, listener(Feature, "purge", act=lambda own, play: effects.end_all(play, own.bearer, frail))
    )
    assert heard(fight, "apply Ann frail", "ring Ann") == ["purge Ann"]


def test_a_weapon_that_an_earlier_listener_took_hears_nothing(game):
    fumble = listener(Rule, "fumble", act=lambda _, play: gear.hold(play, "Ann", ("fan",)))
    assert heard(game(listener(WeaponProperty, "edge"), fumble), "ring Ann") == ["fumble", "edge Ann fan"]


def test_an_effect_begun_by_a_listener_hears_only_the_next_moment(game):
    fresh = listener(Condition, "fresh")
    fight = game(fresh, listener(Rule, "grant", act=lambda _, play: effects.ensure(play, "Ann", fresh)))
    assert [heard(fight, "ring Ann") for _ in range(2)] == [["grant"], ["grant", "fresh Ann"]]


class Thorns(Rule):
    @on(AfterDamage)
    def prick(self, play, moment):
        if moment.amount > 1:
            health.hurt(play, moment.subject, moment.amount - 1, "thorns")


class Flicker(Condition):
    id = "flicker"


class Restless(Rule):
    @on(AfterChange)
    def toggle(self, play, moment):
        if health.missing(play, moment.subject):
            effects.derive(play, moment.subject, Flicker, not play.find(moment.subject, Flicker))


def test_rules_may_set_each_other_off_up_to_the_limit(game):
    fight = game(Thorns)
    fight.do(f"damage Ann {limits.TRIGGER_DEPTH}")
    assert fight.state.combatants["Ann"].damage_taken == sum(range(limits.TRIGGER_DEPTH + 1))


@pytest.mark.parametrize("contents", [(Thorns,), (Flicker, Restless)], ids=["nested", "in turn"])
def test_past_the_limit_the_line_is_refused_and_nothing_changes(game, contents):
    fight = game(*contents)
    before = fight.state, fight.events()
    with pytest.raises(Refused) as refused:
        fight.do(f"damage Ann {limits.TRIGGER_DEPTH + 1}")
    assert refused.value.code == "endless-rules"
    assert (fight.state, fight.events()) == before
    assert fight.do("note all is well").step == 2
