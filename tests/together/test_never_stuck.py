"""Whatever people have done, those who are there can finish the game and begin another.

They have only their pages: they press what is offered, and read what is said."""

from dataclasses import replace
from unittest.mock import patch

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from play.game.starting import begin
from play.timings import AWAY_MS, HEARTBEAT_MS, POLL_MS
from rulebook.engine.reader import read_record
from tests.support.tables import snap
from tests.together.people import THREE, Person, gather, playing

HANDS = ("bell key", "bell", "key bell", "key", "bell", "key")  # So that a game ends soon.
ANY = st.integers(0, 59)
PLACES = 3  # A table is full at three here, since six pages are slow to ask.


def small_deal(visitor, edition, options, _):
    laid = snap(*HANDS[: len(options.names)])
    return begin(visitor, edition, replace(options, seed=1), replace(laid, names=options.names))


def one_of(things, n):
    return things[n % len(things)]


class Evening(RuleBasedStateMachine):
    def __init__(self, clock):
        super().__init__()
        self.clock, self.open, self.shut = clock, [], []

    @initialize(people=st.integers(2, PLACES), dealt=st.booleans())
    def come(self, people, dealt):
        self.open = gather(*"ABC"[:people])
        self.url = self.open[0].url
        if dealt:
            self.open[0].press("start")
        self.keep_up()

    @property
    def inside(self):
        return [person for person in self.open if person.phase != "door"]

    def keep_up(self):
        for person in self.open:
            person.keep_up()

    def press(self, person, move):
        person.press(move)
        if move == "leave":
            self.open.remove(person)
            self.shut.append(person)
        self.keep_up()

    @rule(ms=st.sampled_from([300, 1500, 4000, 12_000]))
    def time_passes(self, ms):
        """Pages ask only when that can matter, which saves most of their polls."""
        until = self.clock.ms + ms
        while self.clock.ms < until:
            due = self.inside[0].table.due if self.inside else until
            soon = min(until, due, self.clock.ms + HEARTBEAT_MS)
            self.clock.ms = max(soon, self.clock.ms + POLL_MS)
            self.keep_up()

    @rule()
    def join(self):
        self.open.append(Person(self.url).reload())
        self.open[-1].sit_if_offered()

    @precondition(lambda self: self.open)
    @rule(who=ANY)
    def go_silent(self, who):
        self.shut.append(self.open.pop(who % len(self.open)))

    @rule()
    def everyone_goes_and_a_newcomer_comes(self):
        self.open, self.shut = [], self.shut + self.open
        self.clock.ms += AWAY_MS
        self.join()
        assert self.inside, "Nobody can get in."
        self.time_passes(AWAY_MS)
        self.see_it_move()

    @precondition(lambda self: self.inside)
    @rule(who=ANY)
    def leave(self, who):
        self.press(one_of(self.inside, who), "leave")

    @rule(who=ANY)
    def reload(self, who):
        person = one_of(self.shut + self.open, who)
        if person in self.shut:
            self.shut.remove(person)
            self.open.append(person)
        person.reload().sit_if_offered()

    @rule(which=ANY)
    def change_browser(self, which):
        self.open.append(person := Person(self.url).reload())
        if claims := person.page.all("button", name="claim"):
            person.claim(one_of(claims, which)["value"])
        self.keep_up()

    @precondition(lambda self: self.inside)
    @rule(who=ANY, which=ANY)
    def press_something(self, who, which):
        person = one_of(self.inside, who)
        self.press(person, one_of(person.offers + person.under_more, which))

    @precondition(lambda self: any(person.answers for person in self.inside))
    @rule(yes=st.booleans())
    def answer(self, yes):
        person = next(person for person in self.inside if person.answers)
        self.press(person, person.answers[not yes])

    @precondition(lambda self: self.inside)
    @rule()
    def play_a_little(self):
        self.each_presses("bot", "turn", "again", "start")
        self.time_passes(1500)

    @invariant()
    def every_screen_says_what_it_waits_for(self):
        for person in self.open:
            page = person.page
            if person.phase == "race":
                assert " turn" in page.one(css="prompt").text
            elif person.phase == "verdict":  # Which goes on by itself.
                assert page.one(css="said").text
            elif person.phase != "door" or not person.may_sit:
                assert "Waiting for " in page.one(id="awaited").text

    def each_presses(self, *wanted):
        for person in self.inside:
            offers = (offer for kind in wanted for offer in person.offers if offer.startswith(kind))
            if person.phase != "door" and (move := next(offers, None)):
                self.press(person, move)

    def teardown(self):
        if not self.open + self.shut:
            return
        if not self.open:
            self.join()
        self.time_passes(AWAY_MS)
        if not self.inside:
            self.open[0].sit_if_offered()
            self.time_passes(AWAY_MS)  # A table's time stands still while nobody is at it.
        assert self.inside, "Nobody can get in."
        self.finish_the_game()
        self.every_screen_says_what_it_waits_for()
        self.begin_another()

    def see_it_move(self):
        first = self.inside[0]
        card = first.told["race"]
        for _ in range(4):
            if first.playing and first.told["race"] == card:
                self.each_presses("finish", "bot", "turn")
                self.time_passes(2000)
        assert not first.playing or first.told["race"] != card, "The table does not move."

    def finish_the_game(self):
        """It moves whenever they try; and if that does not end it, one of them can."""
        self.see_it_move()
        if self.inside[0].playing:
            self.press(next(each for each in self.inside if "end" in each.under_more), "end")
        for person in self.inside:
            assert not person.playing
            if person.phase == "over" and person.page.all("a", css="button"):
                record = read_record(person.client.get(f"{person.copy}record.toml").content)
                *_, (table, _) = record.replay()
                assert table == person.sitting.table

    def begin_another(self):
        self.each_presses("again")
        if not self.inside[1:]:  # A game needs two, so they make room for a friend.
            self.each_presses("free")
            self.join()
            self.keep_up()
        self.each_presses("start")
        here = self.inside
        assert all(person.playing for person in here)
        seats = [person.page.one(id="moves")["data-plays"] for person in here]
        assert sorted(seats) == [str(n + 1) for n in range(len(here))]
        assert len(here[0].page.all(css="hand")) == len(here) > 1, "Someone away was dealt in."


def test_those_present_can_finish_the_game_and_begin_another(clock):
    emblems = ("Sun", "Moon", "Comet")[:PLACES]
    brief = settings(max_examples=8, stateful_step_count=10, phases=[Phase.generate])
    with (
        patch("play.together.seating.begin", small_deal),
        patch("play.together.party.EMBLEMS", emblems),
    ):
        run_state_machine_as_test(lambda: Evening(clock), settings=brief)


def test_a_turn_that_a_call_forestalled_does_not_keep_the_verdict_in_view(clock):
    nan, tom, una = playing(THREE)
    clock.wait(300)
    nan.press("turn")
    tom.press("snap")
    clock.wait(250, nan, tom, una)
    clock.wait(4000, nan, tom, una)
    assert (nan.moves, nan.phase) == (["2 snap"], "race")
