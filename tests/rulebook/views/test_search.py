"""Search finds the words, says whose they are, and opens the very place."""

import re
from html import unescape
from urllib.parse import urldefrag

import pytest
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.html import strip_tags
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebook.content.library import edition_of, library
from rulebook.content.sheet import parts_of
from rulebook.content.words import words_in
from rulebook.display.search import LITTLE, LONGEST_QUERY, find, tidy
from rulebook.views.search import EXAMPLES, index_for
from tests.support.site import html


@pytest.fixture
def search(client):
    return lambda words: html(client.get("/search/", {"q": words})).one("main")


def places():
    return index_for(HttpRequest()).places


def links(part):
    return [hit.one("a")["href"] for hit in part.all(css="hit")]


def rule_of(link):
    return re.sub(r"(?<=\d)[a-z]$", "", link)


def clause_with(words):
    (url,) = (each.url for each in edition_of("snap").clauses.values() if words in each.words)
    return url


def test_every_passage_is_found_first_by_its_own_words(search):
    for edition in library().editions.values():
        for rule in edition.rules.values():
            assert links(search(rule.words))[0] == rule.clauses[0].url


def test_the_sheets_words_are_unaltered_and_set_apart_from_ours(search):
    page = search("card")
    words = {
        passage.url: " ".join(passage.words.replace("*", "").split())
        for edition in library().editions.values()
        for passage in edition.passages.values()
    }
    sheets = page.one(id="in-sheets")
    assert set(map(rule_of, links(sheets))) == {
        url for url, text in words.items() if "card" in text
    }
    for hit in sheets.all(css="hit"):
        whole = words[rule_of(hit.one("a")["href"])]
        assert hit.one("blockquote", translate="no").text.strip("… ") in whole
        assert {mark.text.lower() for mark in hit.all("mark")} <= {"card", "cards"}
    assert not page.one(id="in-ours").all("blockquote")


def test_a_heading_of_ours_is_never_taken_for_the_sheets_words(search):
    passage = edition_of("snap").other_passages["copyright"]
    assert "copyright" in passage.title
    assert "copyright" not in passage.words.lower()
    page = search("copyright")
    assert not links(page.one(id="in-sheets"))
    assert passage.url in links(page.one(id="in-ours"))


def test_every_ruling_and_reading_is_found(search):
    for edition in library().editions.values():
        for ruling in edition.rulings.values():
            assert ruling.url in links(search(ruling.says))
        for reading in edition.readings.values():
            assert reading.url in links(search(reading.question))


@pytest.mark.parametrize(
    ("words", "url"),
    [
        ("hand", "/glossary/#hand"),
        ("NAP!", "/glossary/#nap"),
        ("†", "/glossary/#dagger"),
        ("Tenniel", "/rules/snap/sheet/#where-snap-came-from"),
        ("1866", "/rules/snap/sheet/#when-jaques"),
    ],
)
def test_the_best_of_ours_comes_first(search, words, url):
    assert links(search(words).one(id="in-ours"))[0] == url


@pytest.mark.slow
def test_every_place_can_be_opened(client, db):
    urls = {url for p in places() for _, url in [(0, p.url), *p.stops] if "?step" not in url}
    links = [urldefrag(url) for url in urls]
    pages = {url: client.get(url).text for url in {link.url for link in links}}
    assert [p for p in links if p.fragment and f'id="{p.fragment}"' not in pages[p.url]] == []


@pytest.mark.parametrize(
    "alike",
    [
        ("centre", "CENTER", "centers", "“Centre”"),
        ("pile", "Piles"),
        ("match", "matches"),
        ("tie", "ties"),
        ("penalty", "penalties"),
        ("ruling", "rulings"),
        ("Cassell's book", "cassell’s books"),
        ("shuffle", "shuffled", "shuffling"),
        ("give", "gave", "gives", "given"),
        ("deal", "dealt"),
        ("win", "won", "winning"),
        ("play", "playing", "played"),
        ("anyone", "any one"),
        ("licence", "license"),
    ],
)
def test_the_form_of_a_word_makes_no_difference(search, alike):
    first, *others = (links(search(words)) for words in alike)
    assert first
    assert all(other == first for other in others)


def test_a_word_is_not_found_inside_another(search):
    assert links(search("nap").one(id="in-sheets")) == [clause_with("out NAP!")]


def test_a_phrase_is_found_across_the_break_in_the_sheet(search):
    rule = edition_of("snap").rules["snap-8"]
    before, after = (piece.words.split() for piece in rule.pieces)
    phrase = " ".join(before[-3:] + after[:3])
    hit = search(phrase).all(css="hit")[0]
    assert (hit.one("a")["href"], hit.one("mark").text) == (clause_with(phrase), phrase)


@pytest.mark.parametrize("marks", ['""', "“”"])
def test_words_in_quote_marks_must_stand_together_and_in_order(search, marks):
    assert links(search("wrong side".join(marks)))[0] == clause_with("wrong side")
    assert links(search("dealt " + "wrong side".join(marks)))[0] == clause_with("dealt")
    assert links(search("side wrong"))[0] == clause_with("wrong side")
    assert links(search("side wrong".join(marks))) == []


def test_it_says_when_only_some_words_were_found(search):
    page = search("Tenniel zeppelin")
    assert "No place has all" in page.one(id="outcome").text
    assert links(page) == links(search("Tenniel"))


@pytest.mark.parametrize("words", ["wearbeter", "wearb"])
def test_a_near_miss_is_offered_the_word(search, words):
    assert search(words).one(css="lead").one("a")["href"] == "?q=wearbetter"


@pytest.mark.parametrize("words", ["", "  ", "zeppelin", "?!*("])
def test_with_nothing_to_show_it_offers_words_that_work(search, words):
    page = search(words)
    assert not links(page)
    assert ("found nothing" in page.text) == bool(words.strip())
    assert [link.text for link in page.all("a", css="button")] == list(EXAMPLES)
    assert all(links(search(example)) for example in EXAMPLES)


@pytest.mark.parametrize("words", ['"><script>zeppelin</script>', "<i>pilez</i>", "{{ version }}"])
def test_a_visitors_text_stays_text(search, words):
    page = search(words)
    assert page.one("input", name="q")["value"] == words
    assert not page.all("script") + page.all("i")


@pytest.mark.parametrize("words", ["a" * 30_000, "card " * 6_000, "pile\0\u202e"])
def test_long_or_odd_input_is_cut_down(search, words):
    kept = search(words).one("input", name="q")["value"]
    assert kept.isprintable()
    assert 0 < len(kept) <= LONGEST_QUERY


# Marks, signs, spaces and control characters; and scripts that the edition never uses.
NO_WORDS = st.text(st.characters(categories=["M", "P", "S", "Z", "Cc"], exclude_characters="†"))
FOREIGN = st.text(st.characters(min_codepoint=0x400, max_codepoint=0x1CFF), max_size=20)


@settings(max_examples=60)
@given(NO_WORDS, FOREIGN)
def test_any_text_can_be_searched_for(signs, foreign):
    def found(words):
        results = find(tidy(words), index_for(HttpRequest()))
        return {hit.place.url for section in results.found for hit in section.hits}

    assert found(f"{signs} {foreign}") == set()
    assert found(f"{signs[:80]} umpire {foreign}") == found("umpire") != set()


@settings(max_examples=60)
@given(st.text())
def test_whatever_is_found_has_a_word_marked(words):
    results = find(tidy(f"umpire {words}"), index_for(HttpRequest()))
    assert results.found or {*words} & {*'"“”'}  # A phrase may stand nowhere.
    for hit in (hit for section in results.found for hit in section.hits):
        assert "<mark>" in hit.title + hit.excerpt


def test_queries_are_not_kept(search, monkeypatch):
    monkeypatch.setattr(cache, "set", lambda *args: pytest.fail("A search was cached."))
    assert links(search("umpire"))


def test_a_source_is_found_and_a_word_typed_as_two_is_suggested(client):
    found = html(client.get("/search/?q=Bepler")).all("a", href=True)
    assert any(link["href"].startswith("/sources/#") for link in found)
    assert "?q=wearbetter" in client.get("/search/?q=wear+better").text


@pytest.mark.parametrize(
    ("words", "marked"), [("gave", "gives"), ("deal", "dealt"), ("anyone", "any one")]
)
def test_a_word_finds_the_form_that_a_sheet_has(search, words, marked):
    assert marked in [mark.text for mark in search(words).one(id="in-sheets").all("mark")]


@pytest.mark.parametrize("words", ["rule 5", "rule5", "Rule no. 5", "RULE #5"])
def test_a_number_finds_both_games_rule_first(search, words):
    found = links(search(words))
    assert found[:2] == ["/rules/snap/#snap-5", "/rules/combination/#combination-5"]
    assert len(links(search(words).one(id="in-sheets"))) == 2


@pytest.mark.parametrize("words", ["snap 5", "snap-5", "Snap’s rule 5", "rule 5 of Snap"])
def test_a_game_and_a_number_find_one_rule(search, words):
    assert links(search(words).one(id="in-sheets")) == ["/rules/snap/#snap-5"]


@pytest.mark.parametrize(
    ("words", "url"),
    [
        ("AI", "/about/#what-we-added"),
        ("licence", "/about/#using-it-again"),
        ("aces", "/how-to-play/snap/#real-cards"),
        ("Clarence", "/rules/snap/ways/squareman/"),
        ("blink", "/demos/combination/combination-8/"),
        ("laboratory", "/bots/#where-the-times-come-from"),
        ("forty minutes", "/classroom/#plan"),
    ],
)
def test_every_kind_of_page_is_searched(search, words, url):
    assert any(link.startswith(url) for link in links(search(words)))


def test_captions_are_searched_without_their_clause_marks():
    texts = {place.url: place.text for place in places() if place.kind == "Demo"}
    for demo in (demo for each in library().editions.values() for demo in each.demos.values()):
        captions = " ".join(caption for _, caption in sorted(demo.record.captions.items()))
        assert texts[demo.url].split() == re.sub(r"\[\w+-\d[^]]*\]", "", captions).split()


def test_a_caption_is_opened_at_its_own_beat(client, search):
    demo = max(edition_of("snap").demos.values(), key=lambda each: len(each.record.captions))
    captions = demo.record.captions
    _, words = parts_of(captions[max(captions)])[-1]
    (url,) = (link for link in links(search(words)) if link.startswith(demo.url))
    assert url.startswith(f"{demo.url}?step={max(captions)}")
    assert words in html(client.get(url)).one(id="stepper").text


def test_a_note_is_opened_at_the_clause_that_it_explains(search):
    for part in edition_of("snap").rules["snap-5"].parts:
        words = " ".join(unescape(strip_tags(part.html)).split()[:8])
        assert f"/rules/snap/#{part.clause}-note" in links(search(words))


def test_who_goes_first_is_answered_first_for_both_games(search):
    found = links(search("who goes first").one(id="in-ours"))
    assert set(found[:2]) == {f"/how-to-play/{game}/#picture-1" for game in ("snap", "combination")}


@pytest.mark.parametrize("words", ["difference", "pale", "cantor"])
def test_an_english_word_is_not_taken_for_a_slip(search, words):
    assert "Did you mean" not in search(words).text


def test_the_index_gives_a_words_forms_and_the_places_that_a_search_gives(client, search):
    entry = html(client.get("/search/d/")).one(id="deal")
    assert "dealt" in entry.one("summary").text
    assert [link["href"] for link in entry.all("a")] == links(search("deal"))
    assert client.get("/search/zz/").status_code == 404


def test_the_index_has_every_word_of_the_sheets_but_the_little_ones(client):
    letters = html(client.get("/search/")).one("nav", css="letters").all("a")
    heads = [html(client.get(letter["href"])).all("summary") for letter in letters]
    listed = {word.form for page in heads for head in page for word in words_in(head.text)}
    sheets = " ".join(edition.sheet.decode() for edition in library().editions.values())
    assert {word.form for word in words_in(sheets) if word.root not in LITTLE} <= listed
