"""A game in play, through its page."""

import re

import pytest

from play.storage.opening import move_lines, options_of, whole_record
from tests.support.site import HTMX, Guest, bots_that, html
from tests.support.tables import combination, snap

BELLS = snap("key fish hat | bell", "fish hat key | bell")
NO_MATCH = snap("key fish hat | bell", "fish bell key | hat")
FRESH = combination("1 2 3 4", "1 2 3 4", "1 2 3 4", "1 2 3 4")


@pytest.fixture(autouse=True)
def quiet_bots():
    with bots_that():
        yield


def offered(guest):
    return [
        b["value"]
        for b in guest.page.all("button", name="move")
        if "aria-disabled" not in b.attributes
    ]


class TestARace:
    def test_every_call_is_offered_and_never_a_turn_out_of_turn(self, guest):
        guest.sit(NO_MATCH)
        assert offered(guest) == ["snap", "snap-centre", "turn"]
        guest.press("turn")
        assert offered(guest) == ["snap", "snap-centre", "next"]

    def test_the_judged_cards_stay_in_view_until_continue(self, guest):
        guest.sit(BELLS)
        guest.press("snap")
        assert guest.faces == {1: "bell", 2: "bell"}
        assert "You call “Snap!” Right: you and Ada each show a bell." in guest.now
        assert (offered(guest), guest.page.one(id="go").one("b").text) == (["next"], "Go on")
        guest.press()
        assert guest.faces == {}

    @pytest.mark.parametrize("start", [BELLS, snap("key | bell", "| bell")], ids=["early", "last"])
    def test_when_you_and_a_bot_both_call_one_takes_the_cards_and_the_other_pays_nothing(
        self, guest, start
    ):
        with bots_that(notices=1):
            guest.sit(start)
            guest.press("snap")
        assert move_lines(guest.saved) == ["1 snap"]
        assert bool(guest.page.all(id="result")) == (start is not BELLS)

    def test_going_on_lets_a_bot_call_first_and_turns_no_card(self, guest):
        with bots_that(notices=1):
            guest.sit(BELLS)
            guest.press("turn")
        assert move_lines(guest.saved) == ["2 snap"]

    def test_a_bot_pays_once_for_a_false_call(self, guest):
        with bots_that(errs=1):
            guest.sit(NO_MATCH)
            for _ in range(4):
                guest.press()
        assert move_lines(guest.saved) == ["1 turn", "2 snap", "2 turn"]

    def test_continue_after_a_mistake_opens_a_race_for_the_centre(self, guest):
        guest.sit(snap("key | bell", "key | bell", "key", turn=3))
        for move in ("snap-centre", "next"):
            guest.press(move)
        assert guest.faces == {0: "bell", 2: "bell"}
        assert "keep quiet" in guest.now
        assert offered(guest) == ["next"]

    def test_a_visitor_who_shouts_blindly_speaks_last_and_is_told_why(self, guest):
        guest.sit(combination(*(f"{n} 1 2 3 4 | {p}" for n, p in zip("4123", "1123", strict=True))))
        for move in ("wearbetter", "next") * 3 + ("turn",):
            guest.press(move)
        with bots_that(notices=1):
            guest.press("combination")
        assert move_lines(guest.saved)[-1] != "1 combination"
        assert "others call before you" in guest.now

    def test_shuffling_and_turning_are_one_press(self, guest):
        guest.sit(snap("bell key", "key bell"))
        for _ in range(5):
            guest.press()
        assert [line.split()[1] for line in move_lines(guest.saved)[4:]] == ["shuffle", "turn"]


class TestAnEarlyCard:
    def test_it_is_never_the_answer_to_turn_and_only_the_mark_gives_it_away(self, guest):
        with bots_that(turns_early=1):
            guest.sit(FRESH)
            guest.press("turn")
            assert guest.faces == {1: "1"}
            guest.press("next")
        assert 2 not in guest.faces
        assert guest.page.one(css="tag").text == "on Ada’s turn"
        assert "It was Ada’s turn." in guest.now
        assert "too soon" not in guest.page.text
        assert "Right:" in guest.press("wearbetter").one(css="now").text
        assert "too soon" in guest.page.one(css="log").text


class TestBadPresses:
    @pytest.mark.parametrize(
        ("move", "says"),
        [
            ("next", "It is your turn"),
            ("finish", "once someone has won"),
            ("shuffle", "no such move"),
            ("snap", "no such move"),
            ("announce", "at most one number is missing"),
        ],
    )
    def test_a_move_that_is_not_allowed_changes_nothing_and_says_why(self, guest, move, says):
        guest.sit(FRESH)
        assert says in guest.press(move).one(css="notice").text
        assert (guest.saved.position, move_lines(guest.saved)) == (0, [])

    def test_an_older_tab_records_nothing_and_is_shown_the_game(self, guest):
        guest.sit(NO_MATCH)
        for _ in range(3):
            guest.press()
        faces = guest.faces
        assert "moved on" in guest.press("next", position="0").one(css="notice").text
        assert "It costs nothing" in guest.press("snap", position="2").one(css="notice").text
        assert (guest.faces, len(move_lines(guest.saved))) == (faces, 3)

    def test_nobody_else_can_see_move_in_or_delete_a_game(self, guest):
        guest.sit(NO_MATCH)
        other = Guest().client
        for part in ("", "review/", "record.toml", "share/"):
            assert other.get(guest.url + part).status_code == 404
        assert other.post(guest.url, {"position": 0, "move": "turn"}).status_code == 404
        other.post(guest.url + "delete/")
        assert guest.saved.position == 0


def test_mid_game_nothing_shows_a_face_down_card_or_the_seed(guest):
    """Two games that differ only in what is hidden must give the very same answers."""
    seen = []
    for hidden, aside, seed in [
        ("hat kite", "clock", 123456789),
        ("kite hat", "anchor", 987654321),
    ]:
        guest.sit(snap(f"bell {hidden}", f"key {hidden}", pack=aside), seed=seed, dealt=True)
        guest.press()
        guest.press()
        answers = [
            guest.client.get(guest.url + p) for p in ("", "record.toml", "review/", "share/")
        ]
        answers.append(guest.client.get("/play/", {"game": "snap", "review": guest.saved.pk}))
        assert [answer.status_code for answer in answers] == [200, 404, 404, 302, 404]
        assert answers[0]["Cache-Control"] == "no-store"
        text = "".join(a.text + str(sorted(c.value for c in a.cookies.values())) for a in answers)
        seen.append(re.sub(rf'{guest.saved.pk}|value="\w{{32,64}}"', "", text))
    assert seen[0] == seen[1]


class TestTeaching:
    def test_a_rule_is_quoted_the_first_time_that_it_bites(self, guest):
        guest.sit(combination(*["1 2 3 4 1 2 3 4"] * 4))
        lesson = guest.press("combination").one(css="lesson")
        assert guest.page.all(css="new-rule")
        assert (
            "every other player gives him a card"
            in guest.page.one(id="story").one("blockquote").text
        )
        assert lesson.one(css="watch")["href"] == "/demos/combination/combination-6/"
        guest.press()
        assert not guest.press("combination").all(css="new-rule")
        assert "Wrong" in guest.now

    def test_snap_centre_is_quiet_until_there_is_a_centre(self, guest):
        guest.sit(NO_MATCH)
        assert "quiet" in guest.page.one(id="snap-centre")["class"]
        guest.press("snap")
        guest.press()
        button = guest.press("turn").one(id="snap-centre")
        assert (button["class"], button.one("small").text) == ("call", "if a bell shows")

    @pytest.mark.parametrize("hints", [True, False])
    def test_hints_point_out_a_match_that_was_let_pass(self, guest, hints):
        guest.sit(BELLS, hints=hints)
        assert ("Call Snap when" in guest.now) == hints
        guest.press("turn")
        assert ("You let a match pass" in guest.now) == hints

    @pytest.mark.parametrize(
        ("own", "says"),
        [("1", "you give away 6 cards. If not, you take 3 cards."), ("3", "cannot be right")],
    )
    def test_announce_shows_its_stakes_or_a_warning(self, guest, own, says):
        third = {"1": "3", "3": "1"}[own]
        guest.sit(combination(f"4 1 2 3 4 1 | {own}", "4 | 1", "4 | 2", f"4 | {third}"))
        assert says in guest.now

    @pytest.mark.parametrize(
        ("start", "goal"),
        [
            (BELLS, "Win all the cards"),
            (snap("key", "", centre="key"), "Match the centre to win"),
            (FRESH, "Get rid of your cards"),
        ],
    )
    def test_the_goal(self, guest, start, goal):
        assert guest.sit(start, hints=True).one(css="goal").one("b").text == goal

    def test_every_line_of_the_log_links_to_its_rule(self, guest):
        guest.sit(BELLS)
        links = [line.one("a")["href"] for line in guest.press("snap").one(css="log").all("li")]
        assert links == [f"/rules/snap/#snap-{n}" for n in (6, 5, 1)]


class TestTheEnd:
    def test_a_tie_names_both_winners_and_the_reason(self, guest):
        page = guest.sit(snap("bell bell", "key key", "hat"))
        assert page.one(id="result").text == "You and Ada share the win."
        assert "No match can ever come up again" in page.one(id="reasons").text

    def test_it_counts_the_calls_and_lists_the_rules(self, guest):
        guest.sit(snap("key hat | bell", "key | bell"))
        for move in ("turn", "next", "snap"):
            guest.press(move)
        guest.open(guest.url + "review/")
        assert [count.text for count in guest.page.one(css="tally").all("dd")] == ["1", "1", "0"]
        assert "7. Winning" in guest.page.one(css="came-up").text
        assert "won after 2 cards" in guest.page.one(id="result-line").text

    def test_combination_pauses_at_its_first_winner_and_can_play_on_for_places(self, guest):
        guest.sit(combination("| 4", "1 2 | 1", "3 2 | 2", "1 3 | 3"))
        guest.press("combination")
        assert guest.page.one(css="prompt").text == "You win. See the places"
        assert guest.page.one(id="go").one("b").text == "Play on"
        assert guest.press().one(css="goal").text == "You are watching"
        with bots_that(notices=1):
            assert guest.press("finish").one(id="result").text == "You win."
        assert [place.text for place in guest.page.one(css="places").all("b")][:2] == ["1st", "2nd"]

    @pytest.mark.parametrize(
        ("limit", "most", "why"),
        [
            ("bookkeeping.MOST_TURNS", 3, "The bots had not finished after 3 more moves"),
            ("sitting.MOST_MOVES", 16, "too long to keep"),
        ],
    )
    def test_places_that_the_bots_did_not_settle_come_with_the_reason(
        self, guest, monkeypatch, limit, most, why
    ):
        monkeypatch.setattr(f"play.sitting.{limit}", most)
        guest.sit(combination("| 4", "1 2 3 4 | 1", "3 2 4 1 | 2", "1 3 2 4 | 3"))
        guest.press("combination")
        with bots_that():
            reasons = guest.press("finish").one(id="reasons").text
        assert why in reasons
        assert "Ada, Ben and Cora still had cards, so the last places are not settled." in reasons

    def test_when_the_centre_wins_it_says_why_and_offers_the_other_reading(self, guest):
        guest.sit(snap("key", "", centre="hat"), dealt=True)
        end = guest.play_out().one(css="end")
        assert "Every kind in the centre has been tried" in end.text
        assert end.one("button", name="centre-unbeaten")["value"] == "last-player"

    @pytest.mark.parametrize(
        ("comeback", "says"),
        [
            ("yes", "You have no cards, but a right “Snap Centre!” brings you back in."),
            ("no", "You are out."),
        ],
    )
    def test_a_visitor_who_ran_out_is_told_what_is_left_and_why_nobody_won(
        self, guest, comeback, says
    ):
        guest.sit(snap("", "key bell", centre="hat", comeback=comeback))
        assert f"{says} Go on, or skip to the end." in guest.now
        end = guest.press("finish").one(css="end").text
        assert "You ran out of cards. Ada had 2 cards and the centre had 1 card." in end
        assert "so Ada cannot win it. A winner needs all the cards." in end

    def test_a_visitor_who_is_out_can_skip_to_the_end(self, guest):
        guest.sit(snap("", "bell", "bell"))
        with bots_that(notices=1):
            assert guest.press("finish").one(id="result").text in ("Ada wins.", "Ben wins.")

    @pytest.mark.parametrize("move", ["next", "finish"])
    def test_bots_that_go_round_for_ever_are_stopped_with_the_reason(self, guest, move):
        guest.sit(snap("", "bell key fish", "fish bell key", shuffle="never"))
        for _ in range(16 if move == "next" else 1):
            guest.press(move)
        assert "keep coming round" in guest.page.one(id="reasons").text

    def test_a_game_stops_at_a_records_limit(self, guest, monkeypatch):
        monkeypatch.setattr("play.sitting.sitting.MOST_MOVES", 20)
        guest.start()
        assert "too long to keep" in guest.play_out().one(id="reasons").text
        assert len(move_lines(guest.saved)) <= 20


class TestTheLivePace:
    BOT = {"notices": 1, "usual_ms": 530, "spread": 0, "patient": False}

    @pytest.mark.parametrize(
        ("ms", "caller", "margin"),
        [
            ("412", "1", "You 0.41 s, Ada 0.53 s."),
            ("600", "2", "Right, but Ada had it in 0.53 s. You took 0.60 s."),
        ],
    )
    def test_the_measured_delay_decides_and_both_times_are_shown(self, guest, ms, caller, margin):
        with bots_that(**self.BOT):
            assert guest.sit(BELLS, pace="live").one(id="game")["data-after"] == "530"
            assert guest.press("snap", ms=ms).one(css="aside-note").text == margin
        assert move_lines(guest.saved) == [f"{caller} snap"]

    def test_you_turn_your_own_card_and_are_told_so(self, guest):
        assert not guest.sit(NO_MATCH, pace="live").all(data_after=True)
        assert "Your turn" in guest.now

    def test_the_end_gives_your_quickest_call_and_your_best_so_far(self, guest):
        for ms in (310, 640):
            guest.sit(snap("key | bell", "| bell"), pace="live")
            guest.press("snap", ms=ms)
        guest.open(guest.url + "review/")
        assert guest.page.one(css="quickest").text == "Quickest call: 0.64 s. Best so far: 0.31 s."

    def test_it_can_go_back_to_turn_by_turn(self, guest):
        guest.sit(BELLS, pace="live")
        part = html(guest.client.post(guest.url, {"pace": "turns"}, headers=HTMX))
        assert not part.all(data_after=True)
        assert options_of(guest.saved).pace == "turns"


def test_a_true_wait_and_a_false_one_look_the_same(guest, monkeypatch):
    monkeypatch.setattr("play.sitting.step.FALSE_WAITS", 1)
    pages = []
    for face in ("bell", "hat"):
        guest.sit(snap("key hat | bell", f"key bell | {face}", turn=2))
        pages.append((guest.page.one(id="game").attributes, guest.now, offered(guest)))
    assert pages[0] == pages[1]
    assert guest.page.one(css="prompt").text == "Call, or go on."


def test_only_combination_marks_whose_turn_it_was(guest):
    for start, marked in ((NO_MATCH, False), (FRESH, True)):
        guest.sit(start)
        assert bool(guest.press().all(css="tag")) == marked


class TestTwoPeople:
    @pytest.mark.parametrize(
        ("game", "names"), [("snap", "Sun Moon"), ("combination", "Sun Ada Moon Ben")]
    )
    def test_they_sit_opposite_with_as_few_bots_as_the_game_allows(self, guest, game, names):
        first, second = guest.start(game, people=2).all("form", "bar")
        assert whole_record(guest.saved).names == tuple(names.split())
        assert (first.all(name="seat"), second.one(name="seat")["value"]) == ([], "2")
        keys = [
            button["aria-keyshortcuts"] for button in guest.page.all(css="bar")[0].all("button")
        ]
        keys += [button["aria-keyshortcuts"] for button in second.all("button")]
        assert len(set(keys)) == len(keys)

    def test_each_has_a_result_and_the_review_gives_both(self, guest):
        guest.sit(snap("| bell", "key | bell"), people=(1, 2))
        guest.press("snap", seat="2")
        guest.client.post(guest.url, {"move": "snap", "position": "0"})
        end = guest.open(guest.url).one(id="result-line").text
        assert move_lines(guest.saved) == ["2 snap"]
        assert re.fullmatch("Snap: Sun lost .* 1 right.* Moon won .* 1 right.*", end)
        assert guest.open(guest.url + "review/").one(id="result-line").text.count("1 right") == 2
