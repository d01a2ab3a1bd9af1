"""What a browser lacks, or fails to fetch, either does not matter or is said on the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_together import gather
from tests.support.browser import press, sit
from tests.support.site import bots_that
from tests.support.tables import snap

OLDER = """
delete AbortSignal.timeout;
delete Element.prototype.checkVisibility;
for (const name of ["popover", "showPopover", "hidePopover"]) delete HTMLElement.prototype[name];
for (const name of ["wakeLock", "clipboard", "share"]) delete Navigator.prototype[name];
for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
"""
COUNT_LOCKS = """
window.locks = 0;
navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
window.hide = (value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};
undefined;
"""


def locks_become(page, count):
    page.wait_for_function(f"() => locks === {count}")


def test_a_shared_table_needs_nothing_new_and_keeps_a_phone_awake_that_can_be(window):
    old, new = window(390, 664), window(390, 664)
    old.add_init_script(OLDER)
    new.add_init_script(COUNT_LOCKS)
    with bots_that():
        gather(snap("key bell", "hat bell"), new, old)
        expect(old.locator("#moves")).to_be_visible()  # Only a poll could have brought it.
        locks_become(new, 1)
        for hidden, held in (("true", 0), ("false", 1)):
            new.evaluate(f"hide({hidden})")
            locks_become(new, held)
        old.click("#open-more")
        expect(old.locator("#more")).to_be_visible()


def test_a_phone_may_sleep_in_a_pause_and_at_the_end(page):
    page.add_init_script(COUNT_LOCKS)
    with bots_that():
        sit(page, snap(" | bell", " | bell"))
        for held in (1, 0):
            locks_become(page, held)
            page.click("#pause")
        locks_become(page, 1)
        press(page, "snap")
    expect(page.locator("#result")).to_be_visible()
    locks_become(page, 0)


def test_more_opens_and_shuts_and_a_script_keeps_it_out_of_the_history(either_page, request):
    page = either_page
    page.set_viewport_size({"width": 600, "height": 700})
    page.goto("/learn/snap/")
    before = page.url, page.evaluate("history.length")
    expect(page.locator("#more")).to_be_hidden()
    page.click("#open-more")
    expect(page.locator("#more")).to_be_focused()
    page.mouse.click(50, 400)  # On the table beside it.
    expect(page.locator("#more")).to_be_hidden()
    expect(page.locator("#open-more")).to_be_focused()
    if "with JavaScript" in request.node.name:
        assert (page.url, page.evaluate("history.length")) == before


@pytest.mark.parametrize("lost", ["htmx-2.min.js", "polling.js"])
def test_a_script_that_does_not_come_is_told_of(page, lost):
    page.route(f"**/{lost}", lambda route: route.abort())
    sit(page, snap("key bell", "hat bell"))
    expect(page.locator("#broken")).to_contain_text("Reload it")
