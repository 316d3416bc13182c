"""Lines as people speak them, and that no word of a line is dropped in silence."""

import random

import pytest

from asalto.engine import Refused
from asalto.engine.encounter import referee_of
from asalto.engine.language import parse_declaration
from asalto.events import Declared
from support import GAMES, protocol, started
from support.random_fights import LineMaker


def read(fight, line):
    command = parse_declaration(line, referee_of(fight).scope())
    return command.action, command.dice


@pytest.fixture(scope="module")
def saloon():
    return started("cobardes", "add Sheriff McGraw hp 9 dice 1", "add Thug x2 hp 9 dice 2 3")


@pytest.mark.parametrize(
    ("spoken", "exact"),
    [
        ("Paco ataca al sheriff con el revólver.", "Paco: attack Sheriff with revolver"),
        ("Paco shoots his musket at mcgraw from 20 m", "Paco: attack Sheriff with musket range 20"),
        ("Lupe intenta agarrar a Jones", "Lupe: grapple Jones"),
        ("Jones se levanta", "Jones: stand"),
        ("Paco punches Jones", "Paco: attack Jones with unarmed"),
        ("Paco ends his turn", "Paco: next"),
        ("attack Jones -4 cover dice 10", 'attack Jones -4 "cover" dice 10'),
        ("Jones y Smith reciben 9 de fuego", "damage Jones, Smith 9 fire"),
        ("the thugs take 5 points of damage", "damage all Thug 5"),
        ("cura 5 a Lupe", "heal Lupe 5"),
        ("Jones se rinde", "apply Jones surrendered"),
        ("add 3 Wolf with 2 dynamite", "add Wolf x3 with dynamite, dynamite"),
        ("add secret Sniper", "add Sniper secret"),
        ("Paco drops his gun", "Paco: drop revolver"),
        ("Paco agarra a McGraw por el cuello", "Paco: grapple Sheriff"),
        ("Lupe, salvación de Voluntad a 15", "Lupe: check will dc 15"),
        ("Jones queda estremecido un asalto", "apply Jones shaken for 1 round"),
        ("Thug 1 fires at Paco, 16 to hit, 5 damage", "Thug 1: attack Paco dice =16 =5"),
        ("sabre on Jones", "attack Jones with sabre"),
        ("Jones shaken", "apply Jones shaken"),
        ("mcgraw -6 hp", "damage Sheriff 6"),
        ("a Lupe le dispara el segundo thug con el rifle", "Thug 2: attack Lupe with rifle"),
        ("crítico de Lupe al sheriff", "Lupe: attack Sheriff dice 20"),
        ("Paco lets the sheriff have it with both pistols", "Paco: dual Sheriff"),
        ("Paco squeezes off a round at Jones", "Paco: attack Jones with revolver"),
        ("Paco shoots Jones out of the saddle", "Paco: attack Jones with revolver"),
        ("Paco shoots the gun out of Smith's hand", "Paco: disarm Smith"),
        ("Lupe trata de quitarle el revólver a Smith", "Lupe: disarm Smith"),
        ("Lupe hits Jones for 8", "damage Jones 8"),
        ("Lupe hits Jones with a 19, 8 damage", "Lupe: attack Jones dice 19 =8"),
        ("give Paco 3 hp back", "heal Paco 3"),
        ("Lupe venda a Paco, recupera 4", "heal Paco 4"),
        ("Lupe se pasa el turno apuntando al sheriff", "Lupe: aim Sheriff"),
        ("Paco arrolla a Jones, que decide bloquearle", "Paco: overrun Jones"),
        ("Jones is shaken till the end of the round", "apply Jones shaken until end of round"),
        ("que Lupe tire Voluntad CD 15", "Lupe: check will dc 15"),
        ("Paco walks over to Jones", "Paco: move towards Jones"),
        ("Paco le descerraja un escopetazo a Jones", "Paco: attack Jones with shotgun"),
        ("that's it for Paco's turn", "Paco: next"),
        ("iniciativas: Lupe 17, Paco 12", "start dice Lupe =17, Paco =12"),
        ("ok, who's up next", "next"),
        ("Paco runs flat out", "Paco: run all"),
        ("5 damage to each thug", "damage all Thug 5"),
    ],
)
def test_a_sentence_means_its_line(saloon, spoken, exact):
    assert read(saloon, spoken) == read(saloon, exact)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("fin", "`siguiente`"),
        ("Paco ends", "«ends»"),
        ("Paco dispara a Jones y " * 7, "6 verbos"),
        ("rendirse", "`aplicar Jones rendido`"),
        ("granada", "`lanzar granada"),
        ("Zorro: ataca a Jones", "«Zorro»"),
        ("Paco silba, escupe, maldice y dispara a Jones", "`Paco: atacar Jones con revólver`"),
        ("Paco ataca a Zorro", "«Zorro»"),
        ("fijar Paco pg mucho", "`pg`"),
    ],
)
def test_a_refusal_points_the_way(saloon, line, said):
    assert said in protocol(saloon, "es")(line)["reason"]


@pytest.mark.parametrize(
    "line",
    [
        "Paco doesn't shoot Jones",
        "Paco shoots Jones if he moves",
        "Paco shoots Jones from a 6 m roof",
        "Paco falls 6 m",
        "Paco rests the musket on the rail and aims at Jones",
        "Paco shoots Jones, he and Lupe have him pinned",
        "Paco fights defensively and shoots Jones at -4",
        "Paco shoots Jones with the revolver and the musket",
        "Paco pierde 2 de Constitución",
        "oops, Paco took 6, not 9",
        "Paco and Lupe are done",
    ],
)
def test_a_sentence_that_could_mean_something_else_is_refused(saloon, line):
    with pytest.raises(Refused):
        read(saloon, line)


@pytest.mark.parametrize(
    ("spoken", "exact"),
    [
        ("pinta un muro de 3,3 a 3,5", "paint wall 3,3 to 3,5"),
        ("abre la puerta este de 6,3", "door 6,3 east open"),
        ("Paco walks over to 4,4", "Paco: move 4,4"),
    ],
)
def test_a_sentence_may_name_cells(spoken, exact):
    fight = started("cobardes", "map 12 8")
    assert read(fight, spoken) == read(fight, exact)


def test_two_actions_are_two_steps_or_none():
    fight = started("cobardes")
    with pytest.raises(Refused, match="lacks rounds"):
        fight.do("Paco drops prone and reloads")
    assert "prone" not in fight.state.combatants["Paco"].conditions
    outcome = fight.do("Paco se tira al suelo y dispara a Jones, saca un 2")
    verbs = [event.action.verb for event in outcome.events if isinstance(event, Declared)]
    assert verbs == ["prone", "attack"] and "2 lines" in outcome.remarks[-1]
    fight.do("undo")
    assert "prone" in fight.state.combatants["Paco"].conditions


def test_a_question_stops_a_sentence_and_says_what_is_left():
    fight = started("cobardes", table_dice=["mexico"])
    outcome = fight.do("Paco shoots Jones and moves 3 m")
    assert outcome.question and "`Paco: move 3`" in outcome.remarks[-1]


def test_a_sentence_sent_twice_counts_once():
    send = protocol(started("cobardes"))
    request = {"line": "Paco moves 3 m and shoots Jones", "id": "once"}
    first, again = send(request), send(request)
    assert again["duplicate"] and again["state"] == first["state"]


def test_a_player_cannot_hide_the_game_masters_line_in_a_sentence():
    send = protocol(started("cobardes"))
    assert send({"line": "Paco moves 3 m and Jones takes 9", "as": "Paco"})["status"] == "refused"
    assert send("log")["text"].count("move") == 0


def test_naming_whose_turn_it_is_goes_on_only_if_that_is_so():
    fight = started("cobardes")
    for line in ("le toca a Lupe", "new round"):
        with pytest.raises(Refused, match="one turn at a time"):
            fight.do(line)
    fight.do("Paco's done, Jones's turn")
    assert fight.state.active == "Jones"
    assert protocol(fight)("le toca a Jones")["events"] == []


def test_the_log_and_the_table_are_asked_for_in_words():
    send = protocol(started("cobardes", "damage Jones 5"))
    assert send("¿cuánta vida le queda a Jones?")["text"] == send("sheet Jones")["text"]
    assert send("who's still standing")["text"] == send("state")["text"]
    assert "Taken back: damage Jones 5" in send("no wait, scratch that")["text"]


@pytest.mark.parametrize("game", GAMES)
def test_no_heap_of_known_words_breaks_the_reader(game):
    fight, chance = started(game), random.Random(2)
    text, refused = referee_of(fight).rules.text, 0
    sections = ("synonym", "vague", "manner", "filler", "condition", "weapon", "word", "lasting")
    kinds = [[each.text for each in text.spellings(section)] or ["x"] for section in sections]
    kinds += [[*fight.state.combatants]] * 3 + [[",", "3", "+2", "2d6", "9 m", "?", '"x"', "2,2"]]
    for _ in range(400):
        line = " ".join(chance.choice(chance.choice(kinds)) for _ in range(chance.randint(1, 7)))
        try:
            parse_declaration(line, referee_of(fight).scope())
        except Refused:
            refused += 1
    assert 0 < refused < 400


def test_an_article_is_no_name_and_is_remarked():
    fight = started("cobardes", "add Alberto hp 9 dice 1")
    assert read(fight, "dos-armas al smith")[0].targets == ("Smith",)
    assert read(fight, "attack al")[0].targets == ("Alberto",)
    assert "Alberto" in fight.do("damage al smith 1").remarks[0]


def test_scenery_is_remarked_and_never_holds_a_word_of_the_game():
    fight = started("cobardes")
    for line in (
        "attack Jones from the roof with teh sabre",
        "attack Jones but not in the face",
        "attack Jones by Lupe",
    ):
        with pytest.raises(Refused):
            fight.do(line)
    assert "from the roof" in fight.do("Paco shoots Jones from the roof").remarks[0]


def test_a_clause_without_a_use_is_remarked():
    send = protocol(started("cobardes"))
    assert len(send("prone with sabre range 3")["remarks"]) == 2
    assert send("attack Jones with revolver range 3 dice 2")["remarks"] == []


def test_each_newcomer_rolls_its_health_out_of_the_players_sight():
    fight = started("cobardes", players=["mexico"])
    reply = protocol(fight, view="players")("add Wolf x2 hp 2d6 dice 1 2 5 6")
    assert [fight.state.combatants[name].hp for name in ("Wolf 1", "Wolf 2")] == [3, 11]
    assert [event for event in reply["events"] if event.get("purpose") == "hp"] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_stray_word_changes_the_line_or_is_refused_or_remarked(game):
    fight, chance = started(game), random.Random(1)
    maker, scope = LineMaker(fight, 1, history=()), referee_of(fight).scope()
    for line in (maker.line() for _ in range(150)):
        try:
            meant = read(fight, line)
        except Refused:
            continue
        for stray in ("zebra", "77", "3d7"):
            words = line.split()
            words.insert(chance.randint(0, len(words)), stray)
            try:
                other = parse_declaration(" ".join(words), scope)
            except Refused:
                continue
            assert (other.action, other.dice) != meant or other.remarks, words


@pytest.mark.parametrize("line", ["-", ">", "…", "Smith:\t#rageJones", "odds -", "force ?", "Paco: !"])
def test_a_line_with_no_word_in_it_is_refused(line):
    with pytest.raises(Refused):
        started().do(line)
