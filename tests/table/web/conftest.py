import os
import shutil
from contextlib import ExitStack, closing

import pytest

from support import started
from support.serving import Hosted, Served

QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "fight.asalto"


@pytest.fixture
def serve(path):
    """Serves `started(...)`. Its `fight` writes to the same file, as another program would."""
    with ExitStack() as stack:

        def serve(*game_and_lines, host="127.0.0.1", fight=None, **changes):
            fight = stack.enter_context(fight or started(*game_and_lines, path=path, **changes))
            served = stack.enter_context(closing(Served(path, host)))
            served.fight = fight
            return served

        yield serve


@pytest.fixture
def host(tmp_path):
    """Starts a host of many fights, by default on an empty folder."""
    with ExitStack() as stack:
        yield lambda address=tmp_path, **options: stack.enter_context(closing(Hosted(address, **options)))


@pytest.fixture(scope="package")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if chromium is None:
        stop = pytest.fail if os.environ.get("ASALTO_REQUIRE_BROWSER") == "1" else pytest.skip
        stop("the browser tests need Chromium, and there is none on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=list(QUIET))
        yield browser
        browser.close()


@pytest.fixture
def call(browser, serve):
    """Opens a page, once it is drawn. An error in a script, or a breach of policy, fails the test."""
    faults = []
    with closing(browser.new_context(reduced_motion="reduce")) as context:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))

        def call(address, size=(1280, 720)):
            page = context.new_page()
            page.set_viewport_size({"width": size[0], "height": size[1]})
            page.goto(address)
            page.wait_for_selector("body[data-step]")
            return page

        yield call
    assert faults == []
