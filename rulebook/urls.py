from django.urls import path

from rulebook.views import demo, edition, home, kit, pages, reading, scan, search, ways

CHOICES = {
    "rules": "The rules",
    "demos": "The demos",
    "how-to-play": "How to play",
    "learn": "The lessons",
    "puzzles": "The puzzles",
    "try": "The workbench",
    "history": "The story",
    "print": "Things to print",
}
# Addresses that somebody may have cited, and where their pages are.
MOVED = {
    "history/<slug:game>/": "/rules/{}/sheet/",
    "demos/<slug:game>/": "/rules/{}/",
    "rules/<slug:game>/readings/": "/rules/{}/#readings",
}

urlpatterns = [
    *(path(old, edition.moved, {"to": new}) for old, new in MOVED.items()),
    *(path(f"{part}/", pages.choose, {"title": title}) for part, title in CHOICES.items()),
    path("", home.home, name="home"),
    path("rules/<slug:game>/", edition.rules, name="rules"),
    path("rules/<slug:game>/sheet/", edition.story, name="sheet"),
    path("rules/<slug:game>/sheet.txt", edition.sheet_text, name="sheet-text"),
    path("rules/<slug:game>/scans/<int:number>-<slug:size>.jpg", scan.scan, name="scan"),
    path("rules/<slug:game>/readings/<slug:name>/", reading.reading, name="reading"),
    path("rules/<slug:game>/ways/", ways.yours, name="ways"),
    path("rules/<slug:game>/ways/<slug:slug>/", ways.way, name="way"),
    path("demos/<slug:game>/<slug:slug>/", demo.demo, name="demo"),
    path("demos/<slug:game>/<slug:slug>.toml", demo.demo_record, name="demo-record"),
    path("embed/<slug:game>/<slug:slug>/", demo.embed, name="embed"),
    path("how-to-play/<slug:game>/", edition.how_to_play, name="how-to-play"),
    path("print/<slug:game>/", kit.print_kit, name="print"),
    path("rules/<slug:game>/edition.xml", edition.tei, name="tei"),
    path("rules/<slug:game>/rules.txt", edition.rules_text, name="rules-text"),
    path("rules/<slug:game>/cite.ris", edition.ris, name="ris"),
    path("rules/<slug:game>/cite.bib", edition.bibtex, name="bibtex"),
    path("search/", search.search, name="search"),
    path("search/index.js", search.index_script, name="index-script"),
    path("search/<slug:letter>/", search.words, name="words"),
    path("about/", pages.about, name="about"),
    path("about/keeping/", pages.keeping, name="keeping"),
    path("glossary/", pages.glossary, name="glossary"),
    path("sources/", pages.sources, name="sources"),
]
