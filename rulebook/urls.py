from django.urls import path

from rulebook.views import reading, stepping

urlpatterns = [
    path("", reading.home, name="home"),
    path("rules/<slug:game>/", reading.rules, name="rules"),
    path("rules/<slug:game>/sheet/", reading.sheet, name="sheet"),
    path("rules/<slug:game>/sheet.txt", reading.sheet_text, name="sheet-text"),
    path("rules/<slug:game>/readings/<slug:name>/", stepping.reading, name="reading"),
    path("demos/<slug:game>/", reading.demos, name="demos"),
    path("demos/<slug:game>/<slug:slug>/", stepping.demo, name="demo"),
    path("demos/<slug:game>/<slug:slug>.toml", stepping.demo_record, name="demo-record"),
    path("learn/<slug:game>/", stepping.lesson, name="lesson"),
    path("how-to-play/<slug:game>/", reading.how_to_play, name="how-to-play"),
    path("history/<slug:game>/", reading.history, name="history"),
    path("print/<slug:game>/", reading.print_kit, name="print"),
    path("glossary/", reading.glossary, name="glossary"),
    path("sources/", reading.sources, name="sources"),
]
