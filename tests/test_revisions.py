"""Growing without breaking: what is newer says so, and what is older is still audited."""

import pytest

from asalto.engine import Encounter, InputError
from asalto.engine.rules import Check, Revision, health, roll_dice, verb
from asalto.events import LogError
from asalto.replays import audit
from support import RELEASED, TESTS, asalto, protocol, started
from support.forgery import events_of, read, rechained, write
from support.games import scenario


def first(events, tag, step=None):
    return next(event for event in events if event["type"] == tag and step in (None, event["step"]))


def faults(report):
    return [(finding.step, finding.check) for finding in report.findings]


@pytest.fixture
def forged(tmp_path):
    return lambda events: write(tmp_path / "forged.jsonl", rechained(events))


# What this version does not know


@pytest.fixture
def events():
    return events_of(started("generic", "attack Ogro dice 15 4"))


NEWER = {
    "type": ("damaged", {"type": "teleported"}, "newer-event"),
    "field": ("damaged", {"armour": 2}, "newer-content"),
    "field of a part": ("rolled", {"modifiers": [{"source": "a", "value": 1, "hue": 2}]}, "newer-content"),
    "literal": ("rolled", {"origin": "camera"}, "newer-content"),
    "shape": ("damaged", {"amount": {"fire": 4}}, "newer-content"),
    "format": ("fight_opened", {"format": 2}, "newer-format"),
}


@pytest.mark.parametrize(("tag", "change", "code"), NEWER.values(), ids=NEWER)
def test_what_is_unknown_was_written_by_a_newer_version(events, forged, tmp_path, tag, change, code):
    first(events, tag).update(change)
    with pytest.raises(LogError, match="newer version") as error:
        audit(forged(events))
    assert error.value.code == code
    ran = asalto("import", forged(events), tmp_path / "a.asalto")
    assert (ran.status, "newer version" in ran.err, (tmp_path / "a.asalto").exists()) == (2, True, False)


@pytest.mark.parametrize("field", ["amount", "type"])
def test_what_is_missing_is_damage(events, forged, field):
    del first(events, "damaged")[field]
    report = audit(forged(events))
    assert faults(report) == [(3, "chain")]
    assert "newer" not in report.findings[0].text


# A game at two revisions


def blow(name, extra):
    @verb(name, "NAME", "free")
    def strike(play, action):
        health.hurt(play, action.target, roll_dice(play, "1d6", Check(action.actor, name)) + extra, name)

    return strike


def install(shelf, *revisions, jab=0, kick=0):
    shelf.install(blow("jab", jab), blow("kick", kick), revisions=revisions)


def play(path, *lines):
    with Encounter.open(path) as fight:
        for line in lines:
            fight.do(line)
        return events_of(fight)


@pytest.fixture
def old(shelf, tmp_path):
    """A fight of revision 1, with jabs as steps 3 and 5, and a kick as step 4."""
    install(shelf)
    Encounter.create(scenario(), tmp_path / "old.asalto", seed="old").close()
    play(tmp_path / "old.asalto", "start dice 20 15 10 5", "jab Cy", "kick Dee", "jab Bob")
    return tmp_path / "old.asalto"


def excused(report):
    return [note for note in report.unchecked if "has changed since" in note]


def test_old_steps_that_still_match_are_checked_even_if_their_verb_is_listed(shelf, old):
    install(shelf, Revision(2, ["jab"]))
    report = audit(old)
    assert (report.ok, report.steps_checked, excused(report)) == (True, 4, [])


def test_an_old_step_that_differs_in_a_listed_verb_is_not_checked_and_the_verdict_says_so(shelf, old):
    install(shelf, Revision(2, ["jab"]), jab=1)
    report = audit(old)
    assert (report.ok, report.steps_checked, report.rolls_checked) == (True, 2, 3)
    [note] = excused(report)
    assert note.startswith("2 steps differ") and note.endswith("(from: 3, 5).")
    assert "2 played again by the rules" in " ".join(asalto("audit", old).out.split())


def test_an_old_step_that_differs_in_another_verb_fails(shelf, old):
    install(shelf, Revision(2, ["jab"]), jab=1, kick=1)
    assert faults(audit(old)) == [(4, "rules")]


def test_a_revision_of_corrections_excuses_no_plain_step(shelf, old):
    install(shelf, Revision(2, corrections=True), kick=1)
    assert faults(audit(old)) == [(4, "rules")]


def test_a_revision_excuses_only_the_steps_before_it(shelf, old):
    install(shelf, Revision(2, ["jab"]), jab=1)
    events = play(old, "jab Dee")
    assert first(events, "upgraded", 6)["revision"] == 2
    assert (audit(old).ok, audit(old).steps_checked) == (True, 3)
    install(shelf, Revision(2, ["jab"]), Revision(3, ["kick"]), jab=2)
    assert faults(audit(old)) == [(6, "rules")]


def test_forged_dice_fail_even_in_a_step_that_is_excused(shelf, old, forged):
    events = play(old, "end")  # which reveals the seed
    install(shelf, Revision(2, ["jab"]), jab=1)
    assert audit(forged(events)).ok
    roll = first(events, "rolled", 3)
    roll["total"] = roll["faces"][0] = roll["faces"][0] % 6 + 1
    report = audit(forged(events))
    assert faults(report) == [(3, "dice")]
    assert excused(report)[0].endswith("(from: 3, 5).")


def test_a_step_cannot_claim_an_older_revision_to_be_excused(shelf, old, forged):
    install(shelf, Revision(2, ["jab"]), jab=1)
    events = play(old, "jab Dee", "jab Dee")
    first(events, "declared", 7)["revision"] = 1
    first(events, "damaged", 7)["amount"] += 5
    report = audit(forged(events))
    assert set(faults(report)) == {(7, "rules")}
    assert any("claims an older revision" in finding.text for finding in report.findings)


def test_a_revision_that_goes_down_after_an_undo_is_noticed_and_excuses_nothing(shelf, old):
    install(shelf, Revision(2, ["jab"]), jab=1)
    play(old, "kick Dee", "undo")
    install(shelf)
    play(old, "jab Dee")
    install(shelf, Revision(2, ["jab"]), jab=1)
    report = audit(old)
    assert faults(report) == [(8, "rules")]
    assert any("by an older version than a step before" in note for note in report.unchecked)


@pytest.fixture(params=["game", "core"])
def newer(request, shelf, old, forged, tmp_path):
    """A fight that has gone on under a revision that is not installed."""
    install(shelf, Revision(2))
    events = play(old, "damage Ann 9")
    if request.param == "game":
        install(shelf)
        return old
    for tag in ("declared", "upgraded"):
        first(events, tag, 6)["core"] = 99
    assert asalto("import", forged(events), tmp_path / "newer.asalto").status == 0
    return tmp_path / "newer.asalto"


def test_a_fight_of_a_higher_revision_can_be_read(newer):
    assert "11/20" in asalto("state", newer).out
    assert "Ann takes 9 damage: 11 hp." in asalto("replay", newer).out
    assert '"type":"upgraded"' in asalto("export", newer).out


def test_a_fight_of_a_higher_revision_cannot_be_played_on_or_audited(newer):
    with Encounter.open(newer) as fight:
        before = fight.events()
        lines = ("jab Cy", "next", "undo", "strike 3")
        assert {line: protocol(fight)(line)["code"] for line in lines} == dict.fromkeys(lines, "newer-rules")
        assert fight.events() == before
    with pytest.raises(InputError, match="newer version"):
        audit(newer)


@pytest.mark.parametrize("line", ["whatif strike 3", "odds jab Cy"])
def test_a_fight_of_a_higher_revision_is_not_forecast_by_older_rules(newer, line):
    with Encounter.open(newer) as fight:
        assert protocol(fight)(line)["code"] == "newer-rules"


# Fights that release 1.0 wrote


def raise_damage(event):
    event["amount"] += 1


def turn_verdict(event):
    event["success"] = not event["success"]


def pad_total(event):
    event["total"] += 1


@pytest.mark.parametrize("game", RELEASED)
@pytest.mark.parametrize("place", [0, -1], ids=["first", "last"])
@pytest.mark.parametrize(
    ("tag", "forge"), [("damaged", raise_damage), ("resolved", turn_verdict), ("rolled", pad_total)]
)
def test_a_forged_fight_of_format_1_fails(forged, game, place, tag, forge):
    events = read(TESTS / "fixtures" / "format-1" / f"{game}.jsonl")
    assert rechained(events) == events
    event = [event for event in events if event["type"] == tag][place]
    forge(event)
    report = audit(forged(events))
    assert (report.ok, faults(report)[0]) == (False, (event["step"], "rules"))
