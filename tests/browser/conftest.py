import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

NO_CHROMIUM = (
    "NO BROWSER TESTS RAN: there is no Chromium. Put `chromium` on PATH "
    "(apt install chromium), or run `.venv/bin/playwright install chromium`."
)
expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser(playwright):
    # The headless shell runs these tests in two thirds of the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
    if not Path(path).exists():
        pytest.skip(NO_CHROMIUM)
    browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
    yield browser
    browser.close()


@pytest.fixture
def window(browser, live_server, transactional_db):
    """Opens private windows. A script error or a broken content policy in any fails the test."""
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def window(width=1280, height=800, **options):
        viewport = {"width": width, "height": height}
        context = browser.new_context(base_url=live_server.url, viewport=viewport, **options)
        context.set_default_timeout(15_000)
        context.on("console", note)
        context.on("weberror", lambda error: faults.append(error.error))
        context.clock.install()  # It runs as usual, until a test stops it or moves it on.
        contexts.append(context)
        return context.new_page()

    yield window
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(window):
    return window()


@pytest.fixture(params=[True, False], ids=["with JavaScript", "without"])
def either_page(window, request):
    return window(java_script_enabled=request.param, reduced_motion="reduce")
