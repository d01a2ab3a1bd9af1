"""An export, from a disk and from a sub-folder of a plain file server."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from rulebook.views.visit import file_for
from tests.support.site import html

pytestmark = pytest.mark.slow


class CleanAddresses(SimpleHTTPRequestHandler):
    """Serves a/index.html only as /a, and b.html only as /b. Its redirects lose the query."""

    def send_head(self):
        path = urlsplit(self.path).path
        if (clean := re.sub(r"(/index\.html|\.html|/)$", "", path)) != path:
            self.send_response(301)
            self.send_header("Location", clean)
            return self.end_headers()
        files = (f"{path}/index.html", f"{path}.html")
        self.path = next((f for f in files if Path(self.translate_path(f)).is_file()), path)
        return super().send_head()


@pytest.fixture
def hosted(exported, request):
    host = getattr(request, "param", SimpleHTTPRequestHandler)
    handler = partial(host, directory=exported.parent.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/a%20shelf/parlour/"
        server.shutdown()


def step(page):
    before = page.url
    page.click("#next")
    page.wait_for_url(lambda url: url != before)


def to_the_end(page):
    while not page.locator("#result").count():
        step(page)


def test_a_demo_and_a_reading_are_stepped_from_the_disk(either_page, exported):
    page, strays = either_page, []
    page.on("requestfailed", lambda r: "ABORTED" in r.failure or strays.append(r.url))
    page.on("request", lambda r: r.url.startswith(exported.as_uri()) or strays.append(r.url))
    page.goto((exported / "index.html").as_uri())
    page.get_by_role("link", name="Read the rules").click()
    page.locator("#snap-5 > .actions .watch").first.click()
    page.wait_for_url("**/snap-5/index.html")
    while not page.locator(".question").count():
        step(page)
    page.locator(".bar a").first.click()
    expect(page.locator("#marked")).to_be_visible()
    to_the_end(page)
    expect(page.locator(".table [data-card], .table .hand").first).to_be_visible()
    page.locator(".the-end").get_by_role("link", name="Back to rule 5").click()
    expect(page.locator("#snap-5 blockquote").first).to_be_in_viewport()
    page.goto((exported / "rules/snap/readings/callers/index.html").as_uri())
    to_the_end(page)
    expect(page.locator(".parting")).to_contain_text("part")
    assert strays == []


def test_a_framed_demo_is_stepped_from_any_of_its_beats(either_page, exported):
    either_page.goto((exported / "embed/snap/snap-6/step-1-beat-4.html").as_uri())
    expect(either_page.locator("mark")).to_contain_text("takes all the cards")
    step(either_page)
    expect(either_page.locator("mark")).to_contain_text("and placing them")


def test_on_a_phone_held_sideways_a_new_step_shows_its_cards(window, exported):
    page = window(844, 340, java_script_enabled=False)
    page.goto((exported / "demos/snap/snap-5/index.html").as_uri())
    while not page.locator("#result").count():
        step(page)
        expect(page.locator(".table")).to_be_in_viewport(ratio=0.95)


def test_from_any_beats_file_keys_step_and_the_cards_move(page, exported):
    page.goto((exported / "demos/snap/snap-6/step-1-beat-4.html").as_uri())
    expect(page.locator("#scrub")).to_be_visible()
    expect(page.locator("mark")).to_contain_text("takes all the cards")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".flier").last).to_be_attached()
    page.reload()
    expect(page.locator("mark")).to_contain_text("and placing them")


def test_with_no_script_the_index_of_words_leads_to_a_rule(window, exported):
    page = window(java_script_enabled=False)
    page.goto((exported / "search/index.html").as_uri())
    expect(page.locator("form")).to_be_hidden()
    page.get_by_role("link", name="D", exact=True).click()
    page.click("#deal summary")
    page.locator("#deal a").first.click()
    expect(page.locator(":target")).to_contain_text("dealt")


@pytest.mark.parametrize("hosted", [CleanAddresses], indirect=True)
def test_a_host_with_clean_addresses_keeps_styles_links_steps_and_search(window, hosted):
    page, missing = window(), []
    page.on("response", lambda answer: answer.status < 400 or missing.append(answer.url))
    page.goto(hosted)
    page.get_by_role("link", name="Search").click()
    page.fill("#words", "rule 5")
    page.keyboard.press("Enter")
    page.locator(".hit a").first.click()
    expect(page.locator("#snap-5 blockquote").first).to_be_in_viewport()
    expect(page.locator(".masthead")).to_have_css("border-bottom-style", "double")
    page.goto(f"{hosted}demos/snap/snap-6/step-1-beat-4.html")
    expect(page.locator("#scrub")).to_be_visible()
    expect(page.locator("mark")).to_contain_text("takes all the cards")
    step(page)
    page.reload()
    expect(page.locator("mark")).to_contain_text("and placing them")
    assert missing == []


@pytest.mark.parametrize("name", ["sheet.txt", "rules.txt"])
def test_a_plain_text_reads_rightly_from_a_host_that_names_no_encoding(window, hosted, name):
    page = window()
    page.goto(f"{hosted}rules/combination/{name}")
    expect(page.locator("body")).to_contain_text("time—that")


def test_search_from_a_sub_folder_finds_what_the_site_finds(page, hosted, client):
    page.goto(hosted)
    page.get_by_role("link", name="Search").click()
    asked = [
        "gave",
        "any one seeing",
        "rule5",
        "Snap 8",
        "AI",
        "wrong side up",
        '"side wrong"',
        "“snap centre” card",
        "Tenniel zeppelin",
        "†",
        "Wearbetter",
        "ordinary pack",
        "who goes first",
    ]
    for words in [*asked, "constructor", "<img src=x>", "shuffling"]:
        page.fill("#words", words)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        found = page.locator(".hit a").evaluate_all("links => links.map(link => link.href)")
        on_site = [
            hit.one("a")["href"]
            for hit in html(client.get("/search/", {"q": words})).all(css="hit")
        ]
        expected = [
            hosted + file_for(url) + "".join(url.partition("#")[1:])
            for url in on_site
            if urlsplit(url).path != "/classroom/"
        ]
        assert (found[:1], set(found)) == (expected[:1], set(expected)), words
    expect(page.locator("#in-sheets mark").first).to_have_text("shuffled")
    page.locator(".hit a").first.click()
    expect(page.locator(":target")).to_contain_text("shuffled")
