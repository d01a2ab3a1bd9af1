"""A database that is damaged or read-only, and backing it up."""

import sqlite3
from contextlib import closing

import pytest

from tests.hosting.conftest import one_clear_line
from tests.support.player import Player, over_loopback
from tests.support.server import serving


def overwrite(file, offset, data):
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'play_savedgame'"
        (page,) = database.execute(query).fetchone()
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096 if offset is None else offset)
        opened.write(data)


def zero_a_page(file):
    overwrite(file, None, bytes(4096))


def make_read_only(file):
    overwrite(file, 18, b"\x03")  # SQLite's own mark, since root may write to any file.


@pytest.mark.parametrize(
    ("harm", "cause"), [(zero_a_page, "is corrupt"), (make_read_only, "is read-only")]
)
@pytest.mark.slow
def test_healthz_play_and_start_up_all_give_the_true_cause(tmp_path, manage, harm, cause):
    with serving(tmp_path) as server:
        player = Player(over_loopback(server.port))
        player.start("snap")
        harm(tmp_path / "games.sqlite3")
        for answer in (player.ask("/healthz"), player.press()):
            assert (answer.status, cause in answer.text) == (503, True)
    assert cause in one_clear_line(manage("serve", "--port", "0"))


def test_a_file_that_is_no_database_is_left_alone(manage, tmp_path):
    (tmp_path / "games.sqlite3").write_text("not a database " * 100)
    assert "is corrupt" in one_clear_line(manage("serve", "--port", "0"))
    assert (tmp_path / "games.sqlite3").read_text() == "not a database " * 100


@pytest.mark.slow
def test_a_backup_made_during_play_comes_back_over_a_ruined_database(tmp_path, manage):
    backup, live = tmp_path / "kept #1.sqlite3", tmp_path / "games.sqlite3"
    with serving(tmp_path) as server:
        player = Player(over_loopback(server.port))
        player.start("snap")
        player.press()
        assert "Backed up 1 game to" in manage("backup", backup).stdout
        player.press()
        assert "Restored 1 game to" in manage("restore", backup, "--force").stdout
        player.open(player.url)
        assert player.position == 1
    live.write_text("not a database " * 100)
    assert manage("restore", backup, "--force").returncode == 0
    with serving(tmp_path) as server:
        player.send = over_loopback(server.port)
        player.open(player.url)
        assert player.position == 1
    assert "Restored 1 game" in manage("restore", backup, data=tmp_path / "new").stdout


@pytest.mark.slow
def test_nothing_is_overwritten_unasked_or_with_something_unsound(tmp_path, manage):
    backup, live = tmp_path / "backup", tmp_path / "games.sqlite3"
    assert "There is no database" in one_clear_line(manage("backup", backup))
    manage("migrate")
    manage("backup", backup)
    (tmp_path / "empty").touch()
    (tmp_path / "damaged").write_bytes(backup.read_bytes())
    zero_a_page(tmp_path / "damaged")
    before = backup.read_bytes(), live.read_bytes()
    for arguments, cause in [
        (("backup", backup), "--force"),
        (("backup", live, "--force"), "own database"),
        (("backup", tmp_path / "no" / "folder"), "Cannot write"),
        (("restore", backup), "--force"),
        (("restore", tmp_path / "empty", "--force"), "not a database of this site"),
        (("restore", tmp_path / "damaged", "--force"), "is corrupt"),
    ]:
        assert cause in one_clear_line(manage(*arguments))
    assert (backup.read_bytes(), live.read_bytes()) == before


def test_healthz_writes_nothing_and_finds_deep_damage_once_a_request_has(tmp_path):
    live = tmp_path / "games.sqlite3"
    with serving(tmp_path) as server, closing(sqlite3.connect(live)) as watcher:
        player = Player(over_loopback(server.port))
        for _ in range(12):  # Enough that the last is not on the table's first page.
            player.start("snap")
        before = watcher.execute("PRAGMA data_version").fetchone()
        assert player.ask("/healthz").text == "ok\n"
        assert watcher.execute("PRAGMA data_version").fetchone() == before

        watcher.execute("UPDATE play_savedgame SET result = hex(zeroblob(20000)) WHERE rowid = 12")
        watcher.commit()
        watcher.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        page = live.read_bytes().index(b"0" * 4092) // 4096
        overwrite(live, page * 4096, b"\xff" * 4096)
        assert player.ask("/healthz").text == "ok\n"  # So it did not read everything.
        assert player.ask(player.url).status == 503
        assert player.ask("/healthz").text == "the database is corrupt\n"
