from django.urls import path

from rulebook.views import (
    demo,
    glossary,
    history,
    home,
    how_to_play,
    print_kit,
    reading,
    rules,
    sheet,
    sources,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("rules/<slug:game>/", rules.rules, name="rules"),
    path("rules/<slug:game>/sheet/", sheet.sheet, name="sheet"),
    path("rules/<slug:game>/sheet.txt", sheet.sheet_text, name="sheet-text"),
    path("rules/<slug:game>/readings/<slug:name>/", reading.reading, name="reading"),
    path("demos/<slug:game>/", demo.demos, name="demos"),
    path("demos/<slug:game>/<slug:slug>/", demo.demo, name="demo"),
    path("demos/<slug:game>/<slug:slug>.toml", demo.demo_record, name="demo-record"),
    path("how-to-play/<slug:game>/", how_to_play.how_to_play, name="how-to-play"),
    path("history/<slug:game>/", history.history, name="history"),
    path("print/<slug:game>/", print_kit.print_kit, name="print"),
    path("glossary/", glossary.glossary, name="glossary"),
    path("sources/", sources.sources, name="sources"),
]
