"""Run by test_nothing_lost.py, with a small disk of its own to fill."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

from tests.support.player import Player, over_loopback
from tests.support.server import MANAGE, serving, site_environment

disk = Path(sys.argv[1])
assert shutil.disk_usage(disk).total <= 2**24


def fill():
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))


with serving(disk) as server:
    player, games = Player(over_loopback(server.port)), []
    for _ in range(4):
        player.start("snap")
        games.append(player.url)
with closing(sqlite3.connect(disk / "games.sqlite3")) as database, database:
    database.execute("UPDATE play_savedgame SET typed = hex(zeroblob(200000)) WHERE rowid < 4")
fill()

with serving(disk) as server:
    player.send = over_loopback(server.port)
    assert [player.ask(url).status for url in ("/play/", *games)] == [200] * 5
    for doomed in games[:2]:
        fill()
        for refused in (player.press(), player.ask("/healthz")):
            assert (refused.status, "the disk is full" in refused.text) == (503, True)
        assert player.ask(f"{doomed}delete/", {}).status == 302
        assert player.ask(doomed).status == 404
        assert (player.ask("/healthz").text, shutil.disk_usage(disk).free > 200_000) == (
            "ok\n",
            True,
        )
        with closing(sqlite3.connect(disk / "games.sqlite3")) as database:
            assert player.press().status == 200
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # Else the log has room to reuse.

with closing(sqlite3.connect(disk / "games.sqlite3")) as database:
    assert database.execute("SELECT max(position) FROM play_savedgame").fetchone() == (2,)
fill()
clear = [sys.executable, MANAGE, "clear_old_games", "--days", "0"]
assert subprocess.check_output(clear, env=site_environment(disk)) == b"Deleted 2 games.\n"
assert shutil.disk_usage(disk).free > 300_000
