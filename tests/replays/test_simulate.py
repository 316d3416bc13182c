"""`asalto simulate`: its report, its policy, and the fights that it saves."""

import json
import subprocess
import sys

import pytest

from asalto.engine import Encounter
from asalto.replays import audit
from asalto.replays.forecast.intervals import wilson
from support import GAMES, asalto, cast

MAZE = """
...#.....
.#.#.###.
.#.#.#...
.#...#.~o
"""


@pytest.fixture
def scenario_file(tmp_path):
    def write(scenario):
        path = tmp_path / "scenario.json"
        path.write_text(json.dumps(scenario), encoding="utf-8")
        return path

    return write


@pytest.fixture
def simulate(scenario_file):
    def run(scenario, *options, runs=1):
        ran = asalto(
            "simulate",
            scenario_file(scenario),
            "--runs",
            runs,
            "--seed",
            "s",
            "--jobs",
            1,
            "--json",
            *options,
        )
        assert ran.status == 0, ran.err
        return json.loads(ran.out)

    return run


@pytest.fixture
def lines_of(simulate, tmp_path):
    """What Ana does in the first run of a scenario, a list of lines for each round."""

    def play(scenario):
        simulate(scenario, "--save", 1, tmp_path / "run.asalto")
        rounds = {}
        with Encounter.open(tmp_path / "run.asalto") as fight:
            for event in fight.events():
                if event.type == "declared" and event.action.actor == "Ana" and event.text != "next":
                    rounds.setdefault(event.round, []).append(event.text)
        return list(rounds.values())

    return play


def duel(game, ana=(), foe=(), **rest):
    sheets = [
        {"name": "Ana", "side": "a", "hp": 12} | dict(ana),
        {"name": "Foe", "side": "b", "hp": 12} | dict(foe),
    ]
    return {"rules": game, "combatants": sheets, **rest}


def against_a_post(game, foe=(), ground=None, **ana):
    """Ana has several rounds against one who cannot move, and whose blows do not matter."""
    post = {"hp": 90, "speed": 0} | dict(foe)
    return duel(game, {"hp": 900, **ana}, post, **({"map": ground} if ground else {}))


@pytest.mark.parametrize("game", GAMES)
def test_the_report_adds_up(simulate, game):
    report = simulate(cast(game), runs=20)

    shares = [*report["wins"].values(), report["undecided"]]
    assert sum(share["runs"] for share in shares) == sum(report["rounds"].values()) == report["runs"] == 20
    assert all(share["interval"][0] <= share["chance"] <= share["interval"][1] for share in shares)
    for fate in report["combatants"].values():
        lost = 1 - report["wins"][fate["side"]]["chance"]
        assert max(fate["dead"], lost - 1e-9) <= fate["down"] <= 1


def test_wins_agree_with_a_duel_that_can_be_worked_out(simulate):
    """Ana fells with any hit, at 50%, and so does the foe, at 25%. Ana goes first: 0.5 / (1 - 0.5 * 0.75)."""
    scenario = duel("cobardes", {"hp": 1, "defence": 16, "initiative": 50}, {"hp": 1, "defence": 11})
    chance = simulate(scenario, runs=300)["wins"]["a"]["chance"]
    assert chance == pytest.approx(0.8, abs=0.07)  # three standard errors


def test_the_interval_is_wilsons():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert wilson(10, 10)[1] == 1


def test_a_seed_gives_the_same_report_in_spawned_processes(simulate, scenario_file):
    alone = simulate(cast("encuentros"), runs=8)
    program = (
        "import multiprocessing as m; m.set_start_method('spawn'); from asalto.table.cli import main; main()"
    )
    options = [
        "simulate",
        scenario_file(cast("encuentros")),
        "--runs",
        "8",
        "--seed",
        "s",
        "--jobs",
        "2",
        "--json",
    ]

    shared = subprocess.run([sys.executable, "-c", program, *options], capture_output=True, check=True)

    assert (json.loads(shared.stdout), shared.stderr) == (alone, b"")


def test_combatants_are_added_from_a_roster_in_every_process(simulate, scenario_file, tmp_path):
    (tmp_path / "foes.csv").write_text("name,hp\nYeti,30\n", encoding="utf-8")
    options = ("--roster", tmp_path / "foes.csv", "--add", "Yeti x2 side beasts")
    report = simulate(cast("generic"), *options, "--save", 1, tmp_path / "run.asalto", runs=4)
    assert report["combatants"]["Yeti 2"]["side"] == "beasts"
    assert simulate(cast("generic"), *options, "--jobs", 2, runs=4) == report
    assert audit(tmp_path / "run.asalto").ok
    assert asalto("simulate", scenario_file(cast("generic")), "--add", "").status == 2


def test_without_a_seed_it_names_the_one_that_it_made(scenario_file):
    options = ("simulate", scenario_file(cast("cobardes")), "--runs", 3, "--jobs", 1, "--json")
    first = asalto(*options).out
    assert asalto(*options, "--seed", json.loads(first)["seed"]).out == first


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_run_is_the_run_that_was_counted(simulate, tmp_path, game):
    scenario = cast(game, table_dice=[sheet["name"] for sheet in cast(game)["combatants"]])
    for side, share in simulate(scenario, runs=10)["wins"].items():
        if not share["runs"] and game == "5e":  # its cast's foes are no match for the heroes
            continue
        path = tmp_path / f"{side}.asalto"
        simulate(scenario, "--save", share["first_run"], path, runs=share["first_run"])

        assert audit(path).ok
        assert asalto("replay", path).status == 0
        with Encounter.open(path) as fight:
            assert fight.state.winner == side
            won = next(event for event in fight.events() if event.type == "fight_won")
            fight.do(f"undo to {won.step - 1}")
            assert fight.state.winner is None


def test_a_saved_run_with_questions_passes_the_audit(simulate, tmp_path):
    path = tmp_path / "long.asalto"
    simulate(duel("encuentros", {"hp": 99}, {"hp": 99}), "--save", 1, path)
    with Encounter.open(path) as fight:
        assert {event.choice for event in fight.events() if event.type == "answered"} == {"nothing"}
    assert audit(path).ok


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize(
    ("game", "weapon"), [("cobardes", "knife"), ("cobardes", "musket"), ("encuentros", "bow")]
)
def test_they_find_each_other_round_walls(simulate, game, weapon, grid):
    ana, foe = {"at": [1, 4], "weapons": [weapon]}, {"at": [7, 4], "weapons": [weapon]}
    assert simulate(duel(game, ana, foe, map={"grid": grid, "rows": MAZE}), runs=2)["undecided"]["runs"] == 0


def test_sides_that_a_wall_parts_are_undecided_at_once(simulate):
    report = simulate(duel("cobardes", {"at": [1, 1]}, {"at": [5, 1]}, map={"rows": "..#.."}))
    assert (report["undecided"]["chance"], report["rounds"]) == (1, {"2": 1})


def test_a_run_stops_at_the_cap(simulate):
    report = simulate(duel("cobardes", {"hp": 900}, {"hp": 900}), "--max-rounds", 3)
    assert (report["undecided"]["runs"], report["rounds"], report["turns"]) == (1, {"3": 1}, 6)


def test_all_of_a_side_act_when_it_moves_as_a_group(simulate):
    scenario = duel("encuentros", {"hp": 900, "count": 3}, {"hp": 900}, options={"group_moves": True})
    assert simulate(scenario, "--max-rounds", 2)["turns"] == 8


def test_it_stands_up_first(lines_of):
    rounds = lines_of(against_a_post("cobardes", conditions=["prone"], weapons=["sabre"]))
    assert rounds[0] == ["stand", "attack Foe with sabre"]


def test_it_reloads_an_empty_gun(lines_of):
    shot = ["attack Foe with shotgun"]
    assert lines_of(against_a_post("cobardes", weapons=["shotgun"]))[:4] == [
        shot,
        shot,
        ["reload shotgun"],
        shot,
    ]


def test_it_frees_its_hands_for_its_best_weapon(lines_of):
    rounds = lines_of(against_a_post("cobardes", weapons=["knife", "rifle"]))
    assert rounds[0] == ["drop knife", "draw rifle", "attack Foe with rifle"]


def test_it_shoots_while_it_closes_in_with_a_better_weapon(lines_of):
    scenario = against_a_post(
        "encuentros", {"at": [12, 1]}, {"size": [12, 1]}, at=[1, 1], weapons=["bow", "sword"]
    )
    assert lines_of(scenario)[:2] == [
        ["move 7,1", "attack Foe with bow"],
        ["move 11,1", "attack Foe with sword"],
    ]


@pytest.mark.parametrize(
    ("game", "turn"),
    [("cobardes", ["move 7,1", "move 13,1"]), ("encuentros", ["move 7,1", "dash", "move 13,1"])],
)
def test_with_nobody_to_strike_it_moves_twice(lines_of, game, turn):
    assert lines_of(against_a_post(game, {"at": [20, 1]}, {"size": [20, 1]}, at=[1, 1]))[0] == turn


def test_it_strikes_the_nearest_enemy_and_among_those_the_weakest(lines_of):
    scenario = against_a_post("encuentros", {"at": [1, 1]}, {"size": [9, 1]}, at=[3, 1], weapons=["bow"])
    scenario["combatants"] += [
        {"name": "Far", "side": "b", "hp": 1, "speed": 0, "at": [9, 1]},
        {"name": "Weak", "side": "b", "hp": 50, "speed": 0, "at": [5, 1]},
    ]
    assert lines_of(scenario)[0] == ["attack Weak with bow"]


@pytest.mark.parametrize(("column", "line"), [(7, "throw grenade at 7,1"), (3, "attack Foe with revolver")])
def test_it_throws_an_explosive_only_if_its_own_side_is_clear(lines_of, column, line):
    arms = {"weapons": ["revolver", "grenade"], "holding": ["revolver", "grenade"]}
    assert lines_of(against_a_post("cobardes", {"at": [column, 1]}, {"size": [9, 1]}, at=[1, 1], **arms))[
        0
    ] == [line]


def test_the_report_is_told_in_either_language(scenario_file):
    scenario = duel("cobardes", title="Río Seco")
    del scenario["combatants"][0]["hp"]
    options = ("simulate", scenario_file(scenario), "--runs", 4, "--seed", "s", "--jobs", 1)

    english, spanish = asalto(*options), asalto(*options, "--lang", "es")

    assert english.out.startswith("Río Seco: 4 runs, seed s\n")
    assert "51.0–100.0%" in english.out
    assert "Ana has no `hp`" in english.out
    assert "51,0–100,0 %" in spanish.out
    assert english.err == ""  # no progress bar in a pipe


@pytest.mark.parametrize(
    ("scenario", "options", "cause"),
    [
        (duel("cobardes", foe={"side": "a"}), [], "at least two sides"),
        (duel("cobardes", {"weapons": ["laser"]}), [], "laser"),
        (duel("cobardes"), ["--runs", 0], "--runs"),
        (duel("cobardes"), ["--runs", 5, "--save", 6, "run.asalto"], "no run 6"),
    ],
)
def test_a_wrong_call_names_its_cause(scenario_file, scenario, options, cause):
    ran = asalto("simulate", scenario_file(scenario), *options)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


def test_a_run_is_never_saved_over_a_file(scenario_file):
    path = scenario_file(duel("cobardes"))
    before = path.read_bytes()
    assert asalto("simulate", path, "--save", 1, path).status == 2
    assert path.read_bytes() == before
