"""People at a shared table, who ask what its script would ask, by a clock that the test moves."""

import re
from dataclasses import replace
from unittest.mock import patch

from django.test import Client

from play.game.starting import begin
from play.models import Guest, SharedTable
from play.storage.opening import move_lines, open_game
from play.together import clock
from tests.support.site import HTMX, html
from tests.support.tables import snap

# Seats 1 and 2 show bells, and whoever calls first takes both piles.
BELLS = snap("key fish kite | bell", "fish kite key | bell")
THREE = snap("key fish | bell", "fish key | bell", "kite kite | key")
NO_MATCH = snap("key fish kite | bell", "fish kite bell | fish")
LAST_CARDS = snap("| bell", "| bell")


class Clock:
    ms = 1_800_000_000_000

    def wait(self, ms, *people, step=250):
        """Time passes, and these people's pages poll."""
        while ms:
            passed = min(ms, step)
            self.ms, ms = self.ms + passed, ms - passed
            for person in people:
                person.poll()


class Person:
    def __init__(self, url=""):
        self.client, self.url, self.told = Client(), url, {}

    def _paint(self, answer):
        assert answer.status_code in (200, 204, 205), answer.status_code
        if told := dict(re.findall(r'data-(seen|race|phase|quiet)="(\w+)"', answer.text)):
            if told["race"] != self.told.get("race"):
                self.painted = clock.now()
            self.answer, self.told = answer, told
        elif "Come and play" in answer.text:
            self.answer, self.told = answer, {"phase": "door"}
        if 'id="more"' in answer.text:
            self.loaded = answer
        return answer

    def open_table(self, game="snap", **fields):
        self.url = self.client.post("/table/", {"game": game, **fields}).url
        return self.reload()

    def sit(self, name=""):
        assert self.client.post(self.url, {"name": name}).url == self.url
        return self.reload()

    def sit_if_offered(self):
        if self.phase == "door" and self.may_sit:
            self.reload(self.client.post(self.url).get("Location"))

    def claim(self, pk):
        return self.reload(self.client.post(f"{self.url}?door", {"claim": pk}).url)

    def reload(self, url=None):
        self.at = url or self.url
        self._paint(self.client.get(self.at))
        return self

    def keep_up(self):
        """What their page does by itself, at the door too."""
        if self.phase != "door":
            if self.poll().status_code == 205:
                self.reload()
            return
        for asking in self.page.all(hx_trigger="every 2s"):
            answer = self.client.get(asking["hx-get"], headers=HTMX)
            if answer.status_code != 204:
                self.reload(answer.get("HX-Redirect", self.at))

    def poll(self, **more):
        asked = {name: self.told[name] for name in ("seen", "race")}
        if self.phase != "room":
            asked["silent"] = clock.now() - self.painted
        return self._paint(self.client.get(f"{self.url}poll/", asked | more, headers=HTMX))

    def press(self, move, **more):
        form = {"move": move, "position": self.told["race"], "ms": clock.now() - self.painted}
        return self._paint(self.client.post(self.url, form | more, headers=HTMX))

    @property
    def phase(self):
        return self.told["phase"]

    @property
    def page(self):
        self.answer.page = getattr(self.answer, "page", None) or html(self.answer)
        return self.answer.page

    @property
    def playing(self):
        return self.phase in ("race", "verdict")

    @property
    def may_sit(self):
        ways = (*self.page.all("button"), *self.page.all("a"))
        return any(way.text.startswith(("Sit down", "Go back to the table")) for way in ways)

    @property
    def text(self):
        return self.page.one(id="game").text

    @property
    def offers(self):
        """The moves that can be pressed."""
        game = self.page.one(id="game")
        forms = {form["id"] for form in game.all("form", id=True)}
        buttons = game.all("button", name="move")
        assert {each["form"] for each in game.all("button", form=True)} <= forms
        return [each["value"] for each in buttons if "aria-disabled" not in each.attributes]

    @property
    def under_more(self):
        """As the stylesheet shows them."""
        moves = [each["value"] for each in html(self.loaded).one(id="more").all(name="move")]
        return [move for move in moves if move != "end" or self.page.all(data_may_end=True)]

    @property
    def answers(self):
        """Yes and no, if they are asked who is at the door."""
        return [move for move in self.offers if move.startswith(("yes ", "no "))]

    @property
    def table(self):
        return SharedTable.objects.get(code=self.url.split("/")[2])

    @property
    def moves(self):
        return move_lines(self.table.saved)

    @property
    def sitting(self):
        return open_game(self.table.saved).sitting

    @property
    def copy(self):
        """The address of their own copy, as the end of the game gives it."""
        return re.search(r"(/play/[-0-9a-f]+/)review/", self.answer.text)[1]


def gather(*names, **fields):
    first, *others = names or ("Nan", "Tom")
    host = Person().open_table(name=first, **fields)
    people = [host, *(Person(host.url).sit(name) for name in others)]
    for person in people:
        person.poll()
    return people


def start(people, laid=None, move="start"):
    """The first of them starts the game: from a deal, or at this very table."""

    def lay(visitor, edition, options, _):
        return begin(visitor, edition, options, laid and replace(laid, names=options.names))

    with patch("play.together.seating.begin", lay):
        people[0].press(move)
    for person in people:
        person.poll()
    return people


def playing(laid, people=None, **fields):
    names = ("Nan", "Tom", "Una")[: people or len(laid.start.seats)]
    return start(gather(*names, **fields), laid)


def finished(clock, *names):
    """The second takes the last cards, and the first is a little slower."""
    people = first, second = start(gather(*names), LAST_CARDS)
    clock.wait(700)
    first.press("snap", ms=700)
    second.press("snap", ms=600)
    first.poll()
    return people


def pk_of(name):
    return Guest.objects.get(name=name).pk
