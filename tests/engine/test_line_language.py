import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asalto.engine import Encounter, Refused
from asalto.engine.encounter import referee_of
from asalto.engine.language import Scope, parse_declaration
from asalto.engine.rules import verb
from asalto.events import Action, Declared, Expiry, Modifier, Status
from asalto.replays.narration.phrases import Wording
from support import GAMES, games, protocol, started
from support.random_fights import random_fight

NAMES = [
    "Bandido 1",
    "Bandido 2",
    "Bandido 12",
    "Man with No Name",
    "Diceman",
    "Will-o’-Wisp",
    "Paco «Tres Dedos»",
    "Peña",
    "Pena",
    "Smith, Jr.",
    "Ana",
]


def meaning(line, **scenario):
    combatants = [{"name": name, "weapons": ["revolver", "knife"]} for name in NAMES]
    fight = Encounter.create({"rules": "cobardes", "combatants": combatants, **scenario})
    return parse_declaration(line, referee_of(fight).scope())


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("b2", "Bandido 2"),
        ("B12", "Bandido 12"),
        ("ban 1", "Bandido 1"),
        ("bandido 2", "Bandido 2"),
        ("man with no name", "Man with No Name"),
        ("man", "Man with No Name"),
        ("dicem", "Diceman"),
        ("will-o'-wisp", "Will-o’-Wisp"),
        ("paco «tres dedos»", "Paco «Tres Dedos»"),
        ("paco tres", "Paco «Tres Dedos»"),
        ("peña", "Peña"),
        ("PENA", "Pena"),
        ("Smith, Jr.", "Smith, Jr."),
        *[(f"{left}Bandido 1{right}", "Bandido 1") for left, right in ('""', "“”", "«»", "''", "‘’")],
    ],
)
def test_names(typed, name):
    assert meaning(f"damage {typed} 3").action == Action("damage", targets=(name,), dice="3")
    assert meaning(f"{typed}: attack Ana with knife").action == Action(
        "attack", name, ("Ana",), weapon="knife"
    )


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "Ana: ATACAR a b1 con CUCHILLO alcance 4,5",
            {"targets": ("Bandido 1",), "weapon": "knife", "range": 450},
        ),
        ("Ana: a a", {"verb": "attack", "targets": ("Ana",)}),
        ("Ana: attack b1 range 30 ft with rev", {"range": 900, "weapon": "revolver"}),
        ("Ana: attack Bandido 1 -2", {"targets": ("Bandido 1",), "modifiers": (Modifier("ruling", -2),)}),
        (
            'Ana: attack b1 dice 3 −2 "dice with death"',
            {"modifiers": (Modifier("dice with death", -2, label=True),)},
        ),
        ("Ana: dual b1 dice 3", {"targets": ("Bandido 1",)}),
        ("Ana: move 7,5", {"length": 750}),
        ("Ana: prueba con cd 12", {"subject": "con", "number": 12}),
        ("Ana: defensa total", {"verb": "total-defence"}),
        (
            "dano b1, b2 1d4 - 1 fuego",
            {"targets": ("Bandido 1", "Bandido 2"), "dice": "1d4-1", "kind": "fire"},
        ),
        ("curar todos bandido 2", {"targets": ("Bandido 1", "Bandido 2", "Bandido 12"), "dice": "2"}),
        (
            "aplicar ana tumbada durante 2 asaltos",
            {"status": Status("prone"), "expiry": Expiry("round_end", None, 2)},
        ),
        ("aplicar ana estremecido hasta el final de b2", {"expiry": Expiry("turn_end", "Bandido 2", 1)}),
        (
            'apply ana "curse" -1 saves secret',
            {"status": Status("curse", -1, ("saves",), label=True), "secret": True},
        ),
        ("note el cura dice 3 #cosas # no", {"text": "el cura dice 3 #cosas", "secret": False}),
        ("nota secreto: hay oro: mucho", {"text": "hay oro: mucho", "secret": True}),
        ('Ana: use "the #1 key # twice" dice 3', {"text": "the #1 key # twice"}),
        (
            "Ana: other move opens the door with a kick",
            {"text": "opens the door with a kick", "weapon": None},
        ),
        ("fijar ana características.des 18", {"subject": "abilities.dex", "value": 18}),
        ("set ana speed 7.5", {"subject": "speed", "value": 750}),
    ],
)
def test_lines(line, expected):
    action = meaning(line).action
    assert {field: getattr(action, field) for field in expected} == expected


def test_two_numbers_are_a_cell_on_a_map():
    assert meaning("Ana: move 7,5", map={"size": [9, 9]}).action.cell == (7, 5)


def test_con_is_the_ability_unless_a_weapon_follows():
    (entrant,) = meaning("añadir Toro con 16 con sable").action.entrants
    assert (entrant.sheet.abilities["con"], entrant.weapons) == (16, ("sabre",))


def test_force_may_stand_before_or_after_the_name():
    assert meaning("force Ana: stand").forced
    assert meaning("Ana: forzar stand").forced


def test_clauses_belong_to_the_innermost_line():
    fight = started("encuentros")
    action = fight.do("ready attack Orco with bow +1 when it moves with care").events[0].action
    assert (action.weapon, action.inner.weapon, action.inner.modifiers[0].value) == (None, "bow", 1)
    assert action.text == "it moves with care"


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("damage Bandido 2", "lacks AMOUNT"),
        ("damage ban 3", "could be Bandido 1, Bandido 2 or Bandido 12"),
        ("damage Anna 3", "Did you mean “Ana”"),
        ("Ana: atack b1", "Did you mean “attack”"),
        ("Ana: att b1", "no verb"),
        ("Ana: attack b1 with revolber", "Did you mean “revolver”"),
        ("Ana: attack b1 quickly", "Write: attack NAME"),
        ("Ana: attack b1 dice", "lacks FACES"),
        ("Ana: attack dice 3", "does not fit"),
        ("Ana: attack b1 with knife with revolver", "contradicts"),
        ("apply Ana prne", "Did you mean “prone”"),
        ("apply Ana prone for 0 rounds", "does not fit"),
        ("heal Ana 3 with knife", "does not fit"),
        ("set Ana hp 3.9", "whole number"),
        ("place Ana 3,3", "no map"),
        ("Nobody: attack Ana", "Nobody here is called"),
        ("14 3", "No question is waiting"),
        ("note " + "x" * 5000, "at most 4000 characters"),
        ("note \ud800", "not readable text"),
        ("note one\nnote two", "one line at a time"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_refusal_says_why(line, says):
    with pytest.raises(Refused, match=says):
        meaning(line)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", ["en", "es"])
def test_a_declaration_as_it_is_narrated_can_be_typed_again(game, language):
    played = [random_fight(game, seed, history=()) for seed in (0, 1)]
    for fight in played:
        referee, timeline = referee_of(fight), referee_of(fight).timeline
        for declared in (
            e for e in fight.events() if isinstance(e, Declared) and e.action.verb not in ("add", "note")
        ):
            scope = Scope(timeline.history.state_at(declared.parent), referee.rules, referee.pool)
            line = Wording(referee.rules).line(declared).say(language)
            assert parse_declaration(line, scope).action == declared.action, line


WORDS = """attack add set apply damage roll ready react when move throw at amend insert strike whatif undo to
redo force option give clear log explain note check Paco Jones Ana Orco all army side hp with dice range until
start of for rounds secret x2 x0 prone poisoned 1 0 -1 +2 2d6 d% =3 =3n20 _ 3,4 1.5 999999999999999999999 ² ٣
: , # " ' « » ( ) . abilities.dex ammo. objectives.heroes \x00 \x1b"""
LINES = st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=8).map(" ".join)


@pytest.mark.parametrize("game", GAMES)
@given(lines=st.lists(LINES, min_size=5, max_size=20))
@settings(derandomize=True, max_examples=60, deadline=None)
def test_any_line_is_taken_or_clearly_refused(game, lines):
    fight = started(game)
    send = protocol(fight)
    for line in lines:
        before = fight.state
        reply = send({"line": line})
        assert reply["status"] != "refused" or (reply["reason"] and fight.state == before)


def test_the_default_side_has_a_spanish_name():
    send = protocol(Encounter.create({"rules": "cobardes"}), "es")
    assert "Lobo se une a enemigos" in send("añadir Lobo pg 9")["text"]
    assert send("daño todos enemigos 2")["state"]["combatants"]["Lobo"]["hp"] == 7
    assert send("victoria enemigos")["state"]["winner"] == "enemies"


@pytest.mark.parametrize(
    ("line", "missing"),
    [("rest", "NAME"), ("spend Paco", "COUNTER"), ('apply Jones "x" save-ends will', "N")],
)
def test_a_line_that_stops_short_lacks_an_argument_and_not_an_optional_word(line, missing):
    with pytest.raises(Refused, match=rf"lacks {missing}\b"):
        started().do(line)


def test_a_level_improvises_no_power_for_a_verb_that_takes_none(shelf):
    shelf.install(verb("zap", "POWER", "action")(lambda play, action: None), improvises_powers=True)
    assert Encounter.create(games.scenario()).send("Ann: zap storm level 2")["code"] == "unknown-power"


def test_a_verb_that_has_no_spelling_is_still_a_verb_when_its_line_is_refused(shelf):
    shelf.install(verb("zap", "NAME", "action")(lambda play, action: None))
    assert Encounter.create(games.scenario()).send("Ann: zap Nobody")["code"] == "unknown-name"


@pytest.mark.parametrize(
    ("line", "language", "says"),
    [
        ("option group_initiative true", "en", "no option “group_initiative”. Its options are players, "),
        ("option group_mves true", "en", "Did you mean “group_moves”?"),
        ("opción tontería sí", "es", "no tiene la opción «tontería». Sus opciones son jugadores, "),
        ("set Ana nonsense 3", "en", "no field “nonsense” for `set`."),
        ("set Ana defnce 3", "en", "Did you mean “defence”?"),
        ("fijar Ana tontería 3", "es", "`ayuda fijar` enumera los campos."),
        ("add Elfo hp 3 nonsense 3", "en", "`help add` lists the fields."),
        ("weapon whip damage 1d4 light nonsense 3", "en", "`help weapon` lists the fields."),
        ("power zap half nonsense 3", "en", "`help power` lists the fields."),
    ],
)
def test_an_option_or_a_field_that_the_game_lacks_is_refused_as_such(line, language, says):
    assert says in protocol(started("encuentros"), language)(line)["reason"]


@pytest.mark.parametrize(("game", "target"), [("5e", "Brute"), ("encuentros", "Orco")])
def test_a_line_lacks_a_word_of_its_own_and_not_one_of_the_line_within(game, target):
    with pytest.raises(Refused, match="lacks when"):
        started(game).do(f"ready attack {target}")
