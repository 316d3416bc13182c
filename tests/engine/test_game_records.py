"""A game's own records: on sheets, in options and in effects."""

import json

import jsonschema
import pytest
from attrs import frozen

from asalto.engine import Encounter, InputError, Refused
from asalto.engine.rules import Condition, Dice, Length, Positive, effects, from_data, to_data, verb
from asalto.events import EffectApplied, Noted
from asalto.replays import audit
from support import asalto, protocol
from support.games import scenario


@frozen
class Cone:
    length: Length
    dice: Dice = Dice("1d6")


@frozen
class Breath:
    cone: Cone
    uses: Positive = Positive(1)


@frozen
class Step:
    push: Length = Length(0)
    then: "tuple[Step, ...]" = ()


@frozen
class Fields:
    breath: Breath | None = None
    spares: tuple[Cone, ...] = ()
    combo: Step | None = None


@frozen
class Options:
    wind: Cone | None = None


@verb("inspect", "NAME")
def inspect(play, action):
    play.emit(Noted(repr(play.fields(action.target, Fields).breath)))


class Marked(Condition):
    id = "marked"


BREATH = {"cone": {"length": 4.5, "dice": "2d6"}, "uses": 3}


@pytest.fixture
def toy(shelf):
    shelf.install(inspect, sheet_fields=Fields, option_fields=Options)


@pytest.fixture
def fight(toy):
    return Encounter.create(scenario(Ann={"breath": BREATH}))


def breath_of(fight, name):
    return fight.do(f"inspect {name}").events[-1].text


def test_rules_get_a_nested_record_as_their_own_classes_with_lengths_in_centimetres(fight):
    assert breath_of(fight, "Ann") == repr(Breath(Cone(450, "2d6"), 3))
    assert breath_of(fight, "Bob") == "None"


def test_set_changes_one_part_and_undo_brings_it_back(fight):
    assert "set Ann breath.cone.length 9\n" in protocol(fight)("set Ann breath.cone.length 30 ft")["text"]
    assert breath_of(fight, "Ann") == repr(Breath(Cone(900, "2d6"), 3))
    fight.undo(2)
    assert breath_of(fight, "Ann") == repr(Breath(Cone(450, "2d6"), 3))
    assert audit(fight).findings == ()


def test_set_may_begin_a_record_with_the_one_part_that_it_needs(fight):
    fight.do("set Bob breath.cone.length 3")
    assert breath_of(fight, "Bob") == repr(Breath(Cone(300, "1d6"), 1))


@pytest.mark.parametrize(
    ("line", "code", "says"),
    [
        ("set Bob breath.uses 2", "half-a-record", "`breath` would lack its `cone`"),
        ("set Ann, Bob breath.cone.dice 1d4", "half-a-record", "`breath` would lack its `length`"),
        ("add Eve breath.uses 2", "half-a-record", "`breath` would lack its `cone`"),
        ("option wind.dice 1d4", "half-a-record", "`wind` would lack its `length`"),
        ("set Ann breath 2", "field-has-parts", "breath"),
        ("set Ann breath.uses 0", "bad-value", "breath.uses"),
        ("set Ann breath.uses 1.5", "bad-value", "breath.uses"),
        ("set Ann breath.cone.lenght 3", "bad-value", "length"),
        ("set Ann breath.uses.left 3", "no-such-part", "left"),
    ],
)
def test_a_line_that_would_spoil_a_record_is_refused(fight, line, code, says):
    before = fight.events()
    with pytest.raises(Refused, match=says) as refused:
        fight.do(line)
    assert (refused.value.code, fight.events()) == (code, before)


@pytest.mark.parametrize(
    ("fields", "place", "says"),
    [
        ({"breath": {"cone": {"length": "far"}}}, "breath.cone.length", '"far"'),
        ({"breath": {"cone": {"length": 3, "dice": "lots"}}}, "breath.cone.dice", "lots"),
        ({"breath": {"cone": {"length": 3}, "uses": 1.5}}, "breath.uses", "1.5"),
        ({"breath": {"cone": {"length": 3, "dize": 2}}}, "breath.cone.dize", "dice"),
        ({"breath": {"cone": {}}}, "breath.cone", "length"),
        ({"breath": 3}, "breath", "3"),
        ({"spares": [{"length": 3}, {"length": True}]}, "spares[2].length", "true"),
        ({"combo": {"then": [{"then": [{"push": "far"}]}]}}, "combo.then[1].then[1].push", '"far"'),
    ],
)
def test_a_fault_in_a_scenario_names_its_place(toy, fields, place, says):
    with pytest.raises(InputError) as error:
        Encounter.create(scenario(Bob=fields))
    before, found, after = str(error.value).partition(f"{place}: ")
    assert (bool(found), "Bob" in before, says in after) == (True, True, True), str(error.value)


def test_the_schema_takes_whole_records_and_no_others(toy):
    is_valid = jsonschema.Draft202012Validator(json.loads(asalto("schema", "scenario").out)).is_valid
    assert is_valid(scenario(Ann={"breath": BREATH, "combo": {"push": 3, "then": [{"push": 1}]}}))
    assert not is_valid(scenario(Ann={"combo": {"then": [{"then": [{"pull": 1}]}]}}))
    assert not is_valid(scenario(Ann={"breath": BREATH | {"colour": "red"}}))
    assert not is_valid(scenario(Ann={"breath": {"cone": {"dice": "1d4"}}}))


def marking(**fields):
    return verb("mark", "NAME")(lambda play, action: effects.apply(play, action.target, Marked, **fields))


def test_an_effects_data_comes_back_from_the_file_as_it_went_in(shelf, tmp_path):
    fields = Fields(Breath(Cone(450)), (Cone(1), Cone(2, "3d4")), Step(5, (Step(6),)))
    shelf.install(Marked, marking(data=to_data(fields)))
    with Encounter.create(scenario(), tmp_path / "a.asalto") as fight:
        fight.do("mark Ann")
    with Encounter.open(tmp_path / "a.asalto") as fight:
        [applied] = (event for event in fight.events() if isinstance(event, EffectApplied))
        assert from_data(applied.effect.data, Fields) == fields
        assert audit(fight).findings == ()


@pytest.mark.parametrize("record", [Cone(1.5), Breath(Cone(3.0)), Fields(spares=(Cone(0.5),))])
def test_a_record_with_a_float_is_no_data(record):
    with pytest.raises(TypeError, match="an event cannot hold float"):
        to_data(record)


@pytest.mark.parametrize("data", [{"share": 0.5}, {"shares": [0.5]}], ids=str)
def test_a_float_in_an_effects_data_never_reaches_the_log(shelf, data):
    shelf.install(Marked, marking(data=data))
    fight = Encounter.create(scenario())
    reply = protocol(fight)("mark Ann")
    assert (reply["code"], fight.events()[-1].step) == ("game-failed", 1)
    assert "float" in reply["reason"]


def test_an_effect_with_a_parent_or_data_is_not_carried_into_the_next_fight(shelf, tmp_path):
    @verb("bind")
    def bind(play, action):
        effects.apply(play, "Cy", Marked, parent=effects.apply(play, "Ann", Marked).id)
        effects.apply(play, "Bob", Marked, data=to_data(Cone(3)))

    shelf.install(Marked, bind)
    with Encounter.create(scenario(), tmp_path / "a.asalto") as fight:
        fight.do("bind")
    sheets = json.loads(asalto("roster", tmp_path / "a.asalto", "--json").out)
    assert [sheet.get("conditions") for sheet in sheets] == [["marked"], None, None, None]
