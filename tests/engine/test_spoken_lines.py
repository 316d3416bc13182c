"""Lines as people speak them, and that no word of a line is dropped in silence."""

import random

import pytest

from asalto.engine import Refused
from asalto.engine.encounter import referee_of
from asalto.engine.language import parse_declaration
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
    ],
)
def test_a_sentence_means_its_line(saloon, spoken, exact):
    assert read(saloon, spoken) == read(saloon, exact)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("fin", "`siguiente`"),
        ("Paco ends", "«ends»"),
        ("Paco recarga y dispara a Jones", "segunda acción"),
        ("Paco ataca a Zorro", "«Zorro»"),
        ("fijar Paco pg mucho", "`pg`"),
    ],
)
def test_a_refusal_points_the_way(saloon, line, said):
    assert said in protocol(saloon, "es")(line)["reason"]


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
