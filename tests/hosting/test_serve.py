import logging
import socket
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.core.management import call_command
from django.db import OperationalError

from rulebook.site.logs import PlainFormatter
from tests.support.player import Player, over_loopback
from tests.support.server import serving
from tests.support.tables import snap, with_moves


def one_clear_line(result):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def test_it_serves_pages_styles_and_games_and_keeps_its_key(tmp_path):
    with serving(tmp_path) as server:
        player = Player(over_loopback(server.port))
        assert player.ask("/healthz").text == "ok\n"
        assert player.ask("/static/rulebook/site.css").status == 200
        assert "Traceback" not in player.ask("/nowhere/").text
        assert player.send("GET", "/", {"Host": "elsewhere.test"}, b"").status == 400
        player.start("combination")
        assert max(player.press().size for _ in range(20)) <= 5000
    assert len((tmp_path / "secret-key").read_text()) >= 50


def test_behind_an_https_proxy_a_game_is_played_with_secure_cookies(tmp_path):
    host = "rules.example.org"
    proxied = {"Host": host, "Origin": f"https://{host}", "X-Forwarded-Proto": "https"}
    with serving(tmp_path, RULEBOOK_HOSTS=host, RULEBOOK_HTTPS="1") as server:
        send = over_loopback(server.port)
        assert send("GET", "/", {"Host": host}, b"").header("Location") == f"https://{host}/"
        assert send("GET", "/healthz", {}, b"").status == 200
        player = Player(
            lambda method, path, headers, body: send(method, path, headers | proxied, body)
        )
        player.start("snap")
        player.press()
        assert player.position == 1
        assert [cookie["secure"] for cookie in player.cookies.values()] == [True, True]


def test_a_busy_port_is_one_clear_line(manage):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is already in use" in one_clear_line(
            manage("serve", "--port", str(port))
        )


def test_a_data_folder_that_cannot_be_written_is_one_clear_line(manage, tmp_path):
    (tmp_path / "file").touch()
    result = manage("serve", "--port", "0", data=tmp_path / "file" / "data")
    assert "Set RULEBOOK_DATA_DIR" in one_clear_line(result)


def test_a_damaged_database_is_one_clear_line_and_is_left_alone(manage, tmp_path):
    (tmp_path / "games.sqlite3").write_text("not a database " * 100)
    assert "Cannot use the database" in one_clear_line(manage("serve", "--port", "0"))
    assert (tmp_path / "games.sqlite3").read_text() == "not a database " * 100


def test_a_bad_database_address_is_one_clear_line(manage):
    assert "DATABASE_URL" in one_clear_line(manage("check", DATABASE_URL="nonsense"))


def test_configured_as_the_docs_say_the_deployment_check_is_clean(manage):
    result = manage(
        *("check", "--deploy", "--fail-level", "WARNING"),
        RULEBOOK_HOSTS="rules.example.org",
        RULEBOOK_HTTPS="1",
    )
    assert (result.returncode, result.stderr) == (0, "")


def test_on_every_address_it_prints_one_for_pupils_and_answers_to_it(
    client, settings, monkeypatch, capsys
):
    ips = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", ("::1", 0, 0), "192.0.2.7")]
    serve = "rulebook.management.commands.serve"
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=ips)])
    monkeypatch.setattr(
        f"{serve}._listen", lambda host, port: Mock(getsockname=lambda: (host, port))
    )
    for name in ("create_server", "_prepare_database"):
        monkeypatch.setattr(f"{serve}.{name}", Mock())
    settings.ALLOWED_HOSTS = ["localhost"]
    call_command("serve", "--host", "0.0.0.0")
    assert capsys.readouterr().out.endswith("give to pupils: http://192.0.2.7:8000/\n")
    assert client.get("/", headers={"Host": "192.0.2.7:8000"}).status_code == 200


def test_healthz_fails_when_the_database_does(client, monkeypatch):
    monkeypatch.setattr("django.db.models.QuerySet.exists", Mock(side_effect=OperationalError))
    assert client.get("/healthz").status_code == 503


@pytest.mark.parametrize("typed", ["/a\nERROR forged", "/a\x1b[2J", "/a\u2028b"], ids=ascii)
def test_a_visitors_text_stays_on_its_line_in_the_log(typed):
    record = logging.makeLogRecord({"msg": "Not Found: %s", "args": (typed,)})
    assert PlainFormatter().format(record).isprintable()


def test_a_name_that_the_terminal_cannot_show_does_not_stop_a_replay(manage, tmp_path):
    record = replace(snap("bell", "bell"), names=("Łucja", "B"))
    (tmp_path / "a.toml").write_text(with_moves(record, "1 turn").to_toml(), encoding="utf-8")
    result = manage("replay", tmp_path / "a.toml", PYTHONIOENCODING="cp1252")
    assert "ucja turns up a bell" in result.stdout
