"""The pages for reading: the sheets' words, and the links between everything."""

import re
from functools import cache
from hashlib import sha256
from urllib.parse import urldefrag, urljoin

import pytest
from django.test import Client

from rulebook import __version__
from rulebook.content.library import edition_of, library
from rulebook.engine import GAMES
from tests.support.site import HTMX, html

SHEETS = {  # Of the transcriptions as we received them.
    "snap": "131355d01174dab2cea86ff0a875b7485a2679ca2221fb2585dcd4b2eeaf5337",
    "combination": "22b9b3d5b80d7510a45eed75bb6fb1e29cd4355b8a03f423c1c05e1373155d5d",
}


@pytest.mark.parametrize("game", GAMES)
def test_the_sheet_is_served_byte_for_byte_and_its_page_joins_to_it(client, game):
    sheet = client.get(f"/rules/{game}/sheet.txt").content
    assert sha256(sheet).hexdigest() == SHEETS[game]
    assert html(client.get(f"/rules/{game}/sheet/")).one(id="sheet").raw == sheet.decode()


def test_snaps_rules_are_the_sheets_directions_in_mended_order(client):
    sheet = edition_of("snap").sheet.decode()
    start, end = sheet[sheet.index("This game may") :], sheet[: sheet.index("DIRECTIONS")]
    page = html(client.get("/rules/snap/"))
    rules = [page.one(id=f"snap-{n}").one("blockquote").text for n in range(1, 12)]
    assert " ".join(rules).split() == f"{start} {end}".replace("*", "").split()
    assert "We have mended the order" in page.text


def test_folded_the_leaflet_reads_from_title_to_end_and_the_broken_sentence_joins(client):
    sheet = edition_of("snap").sheet.decode()
    title = sheet.index("DIRECTIONS")
    folded = html(client.get("/rules/snap/sheet/?view=folded")).one(id="sheet")
    assert folded.text.split() == f"{sheet[title:]} {sheet[:title]}".split()
    assert "when there is no card like his" in folded.text


def test_combination_turns_over_at_over(client):
    front, back = html(client.get("/rules/combination/sheet/")).all(css="page")
    assert front.text.endswith("(OVER)")
    assert front.one(href=f"#{back['id']}").text == "(OVER)"
    assert back.text.startswith("9. The player")


@pytest.mark.parametrize("part", ["rules", "demos", "learn", "history", "print", "how-to-play"])
def test_an_address_with_no_game_offers_each_and_one_with_capitals_is_found(client, part):
    choices = [link["href"] for link in html(client.get(f"/{part}/")).one("main").all("a")]
    assert choices == [f"/{part}/{game}/" for game in GAMES]
    assert client.get(f"/{part}/Snap/?a=b").url == f"/{part}/snap/?a=b"
    assert client.get("/try/Snap/?name=Ada").url == "/try/snap/?name=Ada"


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("url", "way"),
    [
        ("/rules/snap/", "Rules"),
        ("/how-to-play/snap/", "Learn"),
        ("/rules/snap/sheet/", "Story"),
        ("/try/snap/", "Try"),
        ("/print/snap/", "Learn"),
        ("/play/?game=snap", "Play"),
    ],
)
def test_every_page_of_a_game_hangs_under_one_of_five_ways_in(client, url, way):
    tabs = html(client.get(url)).one(css="tabs")
    assert [tab.text for tab in tabs.all("a")] == ["Rules", "Story", "Learn", "Try", "Play"]
    assert tabs.one(aria_current=True).text == way


def test_combinations_rules_are_its_numbered_lines(client):
    page = html(client.get("/rules/combination/"))
    lines = re.findall(r"^\d+\. .*", edition_of("combination").sheet.decode(), re.MULTILINE)
    assert [page.one(id=f"combination-{n}").one("blockquote").text for n in range(1, 15)] == lines


@pytest.mark.parametrize("game", GAMES)
def test_each_rule_has_a_note_a_demo_a_citation_and_a_place_on_the_sheet(client, game):
    page, sheet = (html(client.get(f"/rules/{game}/{part}")) for part in ("", "sheet/"))
    for rule in GAMES[game].rules:
        section = page.one(id=rule)
        assert section.one(css="plain").text
        assert section.all(css="watch", href=f"/demos/{game}/{rule}/")
        assert section.all(href=f"/rules/{game}/sheet/#{rule}")
        assert sheet.one(id=rule).one(css="mark")["href"] == f"/rules/{game}/#{rule}"
        assert section.all("details")[-1].all(id=f"cite-{rule}")
        cited = page.one(id=f"citation-{rule}").text
        assert cited.endswith(f"#{rule}")
        assert section.all(id=f"{rule}.")
        words = sheet.one(id=rule).text.replace("*", "")
        for part in (words, __version__, f"/rules/{game}/#{rule}", "no scan"):
            assert part in cited


@pytest.mark.parametrize("game", GAMES)
def test_one_list_has_the_rulings_in_force_and_the_top_of_the_page_leads_to_it(client, game):
    page = html(client.get(f"/rules/{game}/"))
    ours = {f"#{key}" for key, ruling in edition_of(game).rulings.items() if ruling.usual}
    assert {link["href"] for link in page.one(id="rulings").all("a")} == ours
    assert page.one(css="title-page").all(href="#rulings")
    assert "A model (an AI) wrote the notes" in page.one(css="title-page").text


def test_the_lists_of_demos_and_readings_are_on_the_rules_page(client):
    watches = html(client.get("/rules/snap/")).all(css="watch")
    listed = [a["href"] for a in watches if a.text.startswith("Watch: ")]
    assert listed == [demo.url for demo in edition_of("snap").demos.values()]
    assert client.get("/rules/snap/readings/").url == "/rules/snap/#readings"
    assert client.get("/rules/whist/readings/").status_code == 404


def test_an_empty_hand_is_explained_with_taking_turns(client):
    note = html(client.get("/rules/snap/")).one(id="snap-4").one(css="plain")
    assert "If your hand is empty on your turn" in note.text


@pytest.mark.parametrize("url", ["/rules/snap/", "/embed/snap/snap-5/"])
def test_nap_is_explained_beside_it(client, url):
    assert "It must mean “SNAP!”" in html(client.get(url)).one(css="slip").text


def test_a_source_seen_in_part_is_flagged(client):
    page = html(client.get("/rules/snap/sheet/"))
    assert "partial" in page.all(href="/sources/#wintle")[0]["class"]
    assert "partial" not in page.all(href="/sources/#cassell")[0]["class"]


def test_every_source_is_cited():
    cited = {link.removeprefix("/sources/#") for _, link in library().links}
    assert {source.id for _, source, *_ in library().sources} <= cited


@cache
def resolved(base, href):
    return urldefrag(urljoin(base, href.partition(":~:")[0]))  # A text fragment names no id.


@cache
def crawl():
    """Every page that links lead to from the home page, with their links and ids."""
    client, pages, links, ids, waiting = Client(), {}, set(), {}, ["/"]
    while waiting:
        if (url := waiting.pop()) in pages:
            continue
        response = client.get(url)
        assert response.status_code == 200, url
        page = html(response) if "html" in response["Content-Type"] else None
        pages[url] = None if "?" in url else page  # Keeping every step slows the collector.
        ids[url] = {each["id"] for each in page.all(id=True)} if page else set()
        for link in page.all("a", href=True) if page else []:
            # The workbench has an address for every step, and tests of its own.
            # The export's tests follow the links of every answer and every embedded beat.
            elsewhere = re.search(r"^http|^/embed/.*\?|^/demos/.*answer=", link["href"])
            if not elsewhere and "what-if" not in link.attributes.get("class", ""):
                links.add(target := resolved("/" if link["href"][:1] == "/" else url, link["href"]))
                waiting.append(target.url)
    return pages, links, ids


@pytest.mark.django_db
@pytest.mark.slow
def test_no_internal_link_or_anchor_is_dead():
    pages, links, ids = crawl()
    for own in library().editions.values():
        assert all(thing.url in pages for thing in [*own.demos.values(), *own.readings.values()])
    assert [link for link in links if link.fragment and link.fragment not in ids[link.url]] == []


@pytest.mark.django_db
@pytest.mark.slow
def test_each_page_has_its_own_title_and_description():
    pages = [page for url, page in crawl()[0].items() if page and "?" not in url]
    pages = [page for page in pages if not page.all("link", rel="canonical")] + [
        crawl()[0][f"/rules/{game}/sheet/"] for game in GAMES
    ]
    titles = {page.one("head").one("title").text for page in pages}
    descriptions = {page.one("meta", name="description")["content"] for page in pages}
    assert len(titles) == len(descriptions - {""}) == len(pages)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("url", "says"),
    [
        ("/rules/whist/", "no game called “whist”"),
        ("/demos/snap/nothing/", "no demo called “nothing”"),
        ("/demos/snap/nothing.toml", "no demo called “nothing”"),
        ("/rules/snap/readings/order/", "no reading called “order”"),
        ("/play/?game=<b>", "no game called “<b>”"),
        ("/play/00000000-0000-0000-0000-000000000000/", "no such saved game"),
        ("/play/nonsense/", "no page at this address"),
    ],
)
def test_what_is_unknown_is_a_helpful_404(client, url, says):
    response = client.get(url)
    assert response.status_code == 404
    assert says in html(response).text
    assert html(response).one("main").all(href="/play/")
    assert client.get(url, headers=HTMX)["Content-Type"].startswith("text/plain")


def test_the_content_security_policy_allows_nothing_unsafe(client):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert set(re.findall(r" ([^ ;]+)(?=;|$)", policy)) == {"'none'", "'self'"}
    assert "unsafe" not in policy


@pytest.mark.django_db
def test_only_an_embed_may_be_framed_and_it_sets_no_cookie(client):
    for _ in ("drawn", "kept"):
        embed = client.get("/embed/snap/snap-6/?step=2")
        assert "X-Frame-Options" not in embed
        assert "frame-ancestors" not in embed["Content-Security-Policy"]
        assert "default-src 'none'" in embed["Content-Security-Policy"]
        assert not client.cookies
    for url in ("/", "/demos/snap/snap-6/", "/play/", "/try/snap/", "/embed/snap/nothing/"):
        response = client.get(url)
        assert response["X-Frame-Options"] == "DENY"
        assert "frame-ancestors 'none'" in response["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("/history/snap/?view=folded", "/rules/snap/sheet/?view=folded"),
        ("/history/combination/", "/rules/combination/sheet/"),
        ("/demos/snap/", "/rules/snap/"),
    ],
)
def test_an_address_that_may_have_been_cited_leads_to_its_page(client, old, new):
    response = client.get(old, follow=True)
    assert (response.redirect_chain, response.status_code) == ([(new, 301)], 200)
