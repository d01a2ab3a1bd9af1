"""A real server, killed or out of room."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from random import Random
from threading import Semaphore

import pytest

from tests.support.player import Player, over_loopback
from tests.support.server import serving

# Rebuilds every snapshot from the stored moves, and compares the two.
AUDIT = """
from play.models import SavedGame
from play.storage.opening import open_game, whole_record
for saved in SavedGame.objects.all():
    *_, (table, _) = whole_record(saved).replay()
    assert table == open_game(saved).sitting.table
print(SavedGame.objects.count())
"""


def test_twenty_kills_during_play_lose_no_move_that_was_answered(tmp_path, manage):
    players, answered, dice = [Player(None) for _ in range(3)], {}, Random(0)

    def play(player, presses):
        with suppress(OSError, HTTPException):
            while True:
                if not player.go_on:
                    player.start("combination", cards="48")
                assert player.press().status == 200
                answered[player.url] = player.position
                presses.release()

    for kills in range(21):
        with serving(tmp_path) as server, ThreadPoolExecutor(len(players)) as pool:
            for player in players:
                player.send = over_loopback(server.port)
                if player.url:
                    player.open(player.url)
                    # One more may have been stored, with its answer cut off.
                    assert player.position - answered.get(player.url, 0) in (0, 1)
                    answered[player.url] = player.position
            if kills == 20:
                break
            presses = Semaphore(0)
            playing = [pool.submit(play, player, presses) for player in players]
            pressed = all(presses.acquire(timeout=30) for _ in range(dice.randrange(10, 50)))
            server.process.kill()
            assert [game.result() for game in playing] == [None] * len(players)
            assert pressed
    audit = manage("shell", "--verbosity", "0", "--command", AUDIT)
    assert int(audit.stdout) >= len(answered) >= 3, audit.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
def test_with_no_room_to_write_a_move_gets_a_clear_message_and_the_game_is_unharmed(tmp_path):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    with serving(tmp_path) as server:
        player = Player(over_loopback(server.port))
        player.start("snap")
        player.press()
        prlimit(server.process.pid, RLIMIT_FSIZE, (0, RLIM_INFINITY))
        for answer in (player.press(), player.ask("/play/", {"game": "snap"})):
            assert answer.status == 503
            assert "its disk may be full" in answer.text
        prlimit(server.process.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
        player.open(player.url)
        assert player.position == 1
        player.press()
        assert player.position == 2
