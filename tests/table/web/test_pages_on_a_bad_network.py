"""A line counts once and a page finds its way back, whatever the network does."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from support import started
from support.serving import Cable, Served, seated

LINE = b'"line":"damage'


@pytest.fixture
def cable(serve):
    table = serve()
    with closing(Cable(table)) as cable:
        cable.fight = table.fight
        yield cable


def lose(page, line="damage Jones 5"):
    page.fill("#line", line)
    page.press("#line", "Enter")
    expect(page.locator("#notice")).to_contain_text("keeps asking")


def test_a_line_whose_reply_was_lost_counts_once_after_another_line_and_a_reload(cable, call):
    page = call(cable.far_end.master)
    cable.swallows = LINE
    lose(page)
    lose(page)  # an impatient game master
    cable.fight.do("damage Jones 1")
    page.reload()
    expect(page.locator("#notice")).to_contain_text("keeps asking")
    cable.swallows = None
    expect(page.locator("#notice")).to_contain_text("already recorded")
    assert cable.fight.state.combatants["Jones"].hp == 14


def test_a_seats_line_counts_once_too(cable, call):
    page = call(seated(cable.far_end, "Ana", "Paco").master, size=(390, 844))
    cable.swallows = b'"line":'
    page.click("#end-turn")
    expect(page.locator("#notice")).to_contain_text("keeps asking")
    cable.swallows = None
    expect(page.locator("#notice")).to_contain_text("already recorded")
    assert cable.fight.state.active == "Jones"


def test_a_line_that_never_arrived_is_not_played_once_the_fight_has_moved_on(cable, call):
    page = call(cable.far_end.master)
    cable.drops = LINE
    lose(page)
    cable.fight.do("next")
    cable.drops = None
    expect(page.locator("#notice")).to_contain_text("never reached the table")
    assert cable.fight.state.combatants["Jones"].hp == 20


def test_a_line_counts_once_across_a_restart(call, path):
    with started(path=path) as fight:
        first = Served(path)
        with closing(Cable(first)) as cable:
            with closing(first):
                page = call(cable.far_end.master)
                cable.swallows = LINE
                lose(page)
                cable.pull()
            with closing(Served(path, port=first.port)):
                cable.swallows, cable.is_plugged = None, True
                expect(page.locator("#notice")).to_contain_text("already recorded")
                expect(page.locator("#connection")).to_have_text("Live")
                page.close()
        assert fight.state.combatants["Jones"].hp == 15


def test_a_silent_drop_is_noticed_within_ten_seconds(cable, call):
    page = call(cable.far_end.players)
    page.clock.install()
    page.reload()
    expect(page.locator("#connection")).to_have_text("Live")
    cable.is_mute = True
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 10)
    expect(page.locator("#connection")).to_contain_text("Connection lost")


def test_a_page_whose_scripts_were_cut_off_loads_again(cable, call):
    page = call(cable.far_end.players)
    cable.drops = b"scripts/live.js"
    page.reload()
    expect(page.locator("#connection")).to_have_text("Connecting…")
    cable.drops = None
    expect(page.locator("#connection")).to_have_text("Live")


def test_more_pages_than_a_browser_has_connections_all_follow_and_play(serve, call):
    table = serve()
    pages = [call(address, size=(390, 600)) for address in [table.players] * 6 + [table.master]]
    pages[-1].click("#advance")
    for page in pages:
        expect(page.locator("body")).to_have_attribute("data-step", "3")
        expect(page.locator("#connection")).to_have_text("Live")
