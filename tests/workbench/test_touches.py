"""Whatever is touched, the verdict is true of the table shown.

The page is known here only by its controls and what it shows. The umpire below is written from the
sheets, and shares no code with the engine.
"""

from dataclasses import dataclass, field
from random import Random

import pytest

from rulebook.content.library import edition_of
from rulebook.engine import GAMES
from rulebook.views.common import workbench_url
from tests.support.site import HTMX, html
from tests.workbench.test_workbench import do, link, seen

TOUCHES = 20
TOO_SOON = workbench_url(edition_of("combination").quarrels[3])
NUMBERS = {"1", "2", "3", "4"}


def verdicts(page):
    kinds = (line["class"].split()[1:] for line in page.one(id="verdict").all(css="line"))
    return [kind for each in kinds for kind in each if kind in ("good", "wrong", "ignored")]


def held(page):
    return {place: sum(cards) for place, cards in seen(page.one(css="table"))[0].items()}


@dataclass
class Umpire:
    """The table when the last card was turned, and the calls since. Place 0 is the centre."""

    held: dict
    piles: dict
    faces: dict
    offender: int = 0
    calls: list = field(default_factory=list)

    @classmethod
    def watching(cls, page, offender=0):
        counts, faces, _ = seen(page.one(css="table"))
        return cls(held(page), {n: pile for n, (_, pile) in counts.items()}, faces, offender)

    def judge(self):
        """Each call's verdict, then what each place holds and shows."""
        now = Umpire(dict(self.held), dict(self.piles), dict(self.faces), self.offender)
        said, mistaken, won = [], set(), False
        for seat, call in self.calls:
            if call == "wearbetter":
                said.append(now.wearbetter(seat))
            elif call == "combination":
                said.append("ignored" if won else now.combination(seat))
            else:
                said.append("ignored" if seat in mistaken else now.snap(seat, call, won))
            mistaken |= {seat} if said[-1] == "wrong" else set()
            won |= said[-1] == "good" and call != "wearbetter"
        return said, now.held, now.faces

    def give(self, giver, taker, count=1):
        self.held[giver] -= count
        self.held[taker] += count

    def wearbetter(self, seat):
        if self.offender in (0, seat):
            return "ignored"
        self.give(seat, self.offender)
        self.offender = 0
        return "good"

    def combination(self, seat):
        good = {*self.faces.values()} == NUMBERS
        for other in self.held.keys() - {0, seat}:
            self.give(*((seat, other) if good else (other, seat)))
        return "good" if good else "wrong"

    def snap(self, seat, call, won):
        like = self.faces.get(seat if call == "snap" else 0)
        alike = [n for n, face in self.faces.items() if face == like and (n or call != "snap")]
        if len(alike) > 1:
            for place in alike:
                self.give(place, seat, self.piles[place])
                self.piles[place] = 0
                del self.faces[place]
            return "good"
        if won:
            return "ignored"
        lost = self.piles[seat] or 1
        self.give(seat, 0, lost)
        self.piles[0], self.piles[seat] = self.piles[0] + lost, 0
        self.faces[0] = self.faces.pop(seat, "from a hand")
        return "wrong"


class Visitor:
    def __init__(self, client, url, dice):
        self.client, self.dice, self.earlier = client, dice, set()
        self.page = html(client.get(url, headers=HTMX))
        self.umpire, self.early = Umpire.watching(self.page), 0

    def press(self, action):
        form = self.page.one(id="actions")
        assert form.all("button", name="do", value=action), f"no control for {action}"
        fields = {"do": [action]}
        for box in form.all("input"):
            fields.setdefault(box["name"], []).append(box["value"])
        self.page = html(self.client.get(form["action"], fields, headers=HTMX))

    def seat(self):
        return self.dice.randrange(1, len(self.umpire.held))

    def turn(self):
        (due,) = seen(self.page.one(css="table"))[2]
        early = self.game == "combination" and not self.early and self.dice.random() < 0.7
        seat = self.seat() if early else due
        self.earlier |= {*self.umpire.judge()[0], *(call for _, call in self.umpire.calls)}
        self.press(f"move {seat} turn")
        self.early += seat != due
        self.umpire = Umpire.watching(self.page, offender=seat if seat != due else 0)

    def call(self):
        umpire, seat, call = self.umpire, self.seat(), self.dice.choice(GAMES[self.game].calls)
        if call == "combination" and "good" in self.earlier and {*umpire.faces.values()} == NUMBERS:
            return  # Whether it ever went away is more than this umpire knows.
        if "from a hand" not in umpire.judge()[2].values():
            self.press(f"who {seat}")
            self.press(f"call {call}")
            umpire.calls.append((seat, call))

    def change_a_card(self):
        umpire, seat = self.umpire, self.seat()
        card = self.dice.choice(GAMES[self.game].kinds[:4])
        self.press(f"pick {seat}")
        self.press(f"show {card}")
        if seat not in umpire.faces:
            umpire.held[seat], umpire.piles[seat] = umpire.held[seat] + 1, 1
        umpire.faces[seat] = card
        assert (held(self.page), seen(self.page.one(css="table"))[1]) == (umpire.held, umpire.faces)
        for _ in umpire.calls:
            self.page = html(self.client.get(self.page.one(id="next")["href"], headers=HTMX))

    def add_a_seat(self):
        names = [box["value"] for box in self.page.one(id="lay").all("input")]
        if len(names) == 6:
            return
        self.press("seat")
        now = [box["value"] for box in self.page.one(id="lay").all("input")]
        to = {0: 0} | {n: now.index(name) + 1 for n, name in enumerate(names, 1)}
        (new,) = {*range(len(now) + 1)} - {*to.values()}
        old = self.umpire
        parts = ({to[n]: v for n, v in part.items()} for part in (old.held, old.piles, old.faces))
        self.umpire = Umpire(*parts, to[old.offender], [(to[n], call) for n, call in old.calls])
        self.umpire.held[new], self.umpire.piles[new] = 10, 0
        if "combination" in self.earlier:  # The newcomer may have had a part in that payment too.
            page = self.page
            for _ in old.calls:
                page = html(self.client.get(page.one(id="prev")["href"], headers=HTMX))
            assert sum(held(page).values()) == sum(self.umpire.held.values())
            self.umpire.held = held(page)

    def add_to_a_hand(self):
        seat = self.seat()
        self.press(f"put {seat} hand")
        self.umpire.held[seat] += 1

    @property
    def game(self):
        return self.page.one(id="actions")["action"].split("/")[2]


def laid(game, dice):
    kinds = GAMES[game].kinds[:4]
    showing = dice.sample(kinds, 4) if dice.random() < 0.5 else dice.choices(kinds, k=4)
    seats = "&".join(f"seat={','.join(dice.sample(kinds * 5, 20))}/{card}" for card in showing)
    return f"/try/{game}/?name=Ada&name=Ben&name=Cora&name=Dev&{seats}&turn={dice.randint(1, 4)}"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_after_any_touches_the_verdict_is_true_of_the_table_shown(client, game, seed):
    dice = Random(seed)
    visitor = Visitor(client, laid(game, dice), dice)
    touches = ["turn", "call", "change_a_card"] * 2 + ["add_a_seat", "add_to_a_hand"]
    for touch in dice.choices(touches, k=TOUCHES):
        if min(count for place, count in held(visitor.page).items() if place) < 8:
            break  # The umpire knows nothing of running out of cards.
        getattr(visitor, touch)()
        page, (said, counts, faces) = visitor.page, visitor.umpire.judge()
        shown = seen(page.one(css="table"))[1]
        if faces.get(0) == "from a hand":
            faces[0] = shown[0]
        assert (verdicts(page), held(page), shown) == (said, counts, faces), (touch, link(page))


@pytest.mark.parametrize("place", "1234")
def test_wearbetter_is_still_right_when_any_card_is_changed(client, place):
    page = do(client, TOO_SOON, f"pick {place}", "show 2", "call wearbetter")
    assert "Ada calls “Wearbetter!” Right: Cora turned" in page.one(id="verdict").text
    assert seen(page.one(css="table"))[1] == {1: "1", 2: "1", 3: "3", 4: "4", int(place): "2"}
    assert held(page) == {0: 0, 1: 8, 2: 9, 3: 10, 4: 9}


@pytest.mark.parametrize("game", GAMES)
def test_every_ready_made_quarrel_stands_with_one_more_seat(client, game):
    for quarrel in edition_of(game).quarrels:
        before, after = (
            do(client, workbench_url(quarrel), *actions) for actions in ((), ("seat",))
        )
        assert verdicts(after) == verdicts(before) != []
        assert link(after).split("moves=")[1] == link(before).split("moves=")[1]
        assert len(held(after)) == len(held(before)) + 1
        assert sum(held(after).values()) == sum(held(before).values()) + 10


def test_a_newcomer_never_makes_a_turn_early(client):
    round_the_end = f"{TOO_SOON.split('&turn')[0]}&turn=4&moves=3+turn,4+turn,1+turn,2+wearbetter"
    assert "no early card" in do(client, round_the_end, "seat").one(id="verdict").text


def test_a_chance_is_paid_again_for_the_table_as_it_now_is(client):
    """Ben announces a 2, and the 4 is missing: each of the other four gives him a card."""
    page = do(client, workbench_url(edition_of("combination").quarrels[5]), "seat")
    assert held(page) == {0: 0, 1: 8, 2: 12, 3: 8, 4: 8, 5: 9}


def test_a_seat_that_is_removed_takes_only_its_own_moves(client):
    both_called = workbench_url(edition_of("snap").quarrels[0]) + ",2+snap"
    assert "Cora takes the matching piles, counting" in do(client, both_called, "unseat 1").text
    assert "Ben takes the matching piles, counting" in do(client, both_called, "unseat 3").text
