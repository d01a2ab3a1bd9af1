import logging
import os
import re
import signal
import socket
import sys
from contextlib import ExitStack, suppress
from dataclasses import replace
from subprocess import PIPE, Popen, run
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.core.management import call_command

import dev
from rulebook.site.cli import main
from rulebook.site.logs import PlainFormatter
from rulebook.site.server import raise_file_limit
from tests.hosting.conftest import one_clear_line
from tests.support.player import Player, over_loopback
from tests.support.server import MANAGE, Server, serving, site_environment
from tests.support.tables import snap, with_moves


def test_it_serves_pages_styles_and_games_and_keeps_its_key(tmp_path, settings):
    with serving(tmp_path) as server:
        assert str(tmp_path) in server.process.stdout.readline()
        player = Player(over_loopback(server.port))
        assert player.ask("/healthz").text == "ok\n"
        assert player.ask(f"{settings.STATIC_URL}rulebook/site.css").status == 200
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
        plain = {"Host": host, "X-Forwarded-Proto": "http"}
        assert send("GET", "/", plain, b"").header("Location") == f"https://{host}/"
        assert send("GET", "/healthz", {}, b"").status == 200
        policy = send("GET", "/", proxied, b"").header("Strict-Transport-Security")
        assert policy == f"max-age={365 * 24 * 60 * 60}"  # For this name, and no other.
        player = Player(
            lambda method, path, headers, body: send(method, path, headers | proxied, body)
        )
        player.start("snap")
        player.press()
        assert player.position == 1
        assert [cookie["secure"] for cookie in player.cookies.values()] == [True] * 3


def test_a_busy_port_is_one_clear_line(manage):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is already in use" in one_clear_line(
            manage("serve", "--port", str(port))
        )


def test_without_django_one_line_says_what_to_run():
    bare = run([sys.executable, "-S", MANAGE, "export", "out"], capture_output=True, text=True)
    assert re.search(r"dev.py run.*\.venv.*manage.py export out", one_clear_line(bare))


def test_a_bad_database_address_is_one_clear_line(manage):
    assert "DATABASE_URL" in one_clear_line(manage("check", DATABASE_URL="nonsense"))


def test_configured_as_the_docs_say_the_deployment_check_is_clean(manage):
    result = manage(
        *("check", "--deploy", "--fail-level", "WARNING"),
        RULEBOOK_HOSTS="rules.example.org",
        RULEBOOK_HTTPS="1",
    )
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("host", "bound", "own", "for_pupils"),
    [
        ("0.0.0.0", "0.0.0.0", "127.0.0.1", ["http://192.0.2.7:8000/"]),
        ("::", "::", "[::1]", ["http://[2001:db8::7]:8000/"]),
        ("teacher_pc", "192.0.2.7", "192.0.2.7", []),
    ],
)
def test_it_prints_only_addresses_that_it_answers_to(
    client, settings, monkeypatch, capsys, host, bound, own, for_pupils
):
    every = ("127.0.0.1", ("::1", 0, 0), ("fe80::7", 0, 0), ("2001:db8::7", 0, 0), "192.0.2.7")
    ips = [SimpleNamespace(ip=ip) for ip in every]
    serve = "rulebook.management.commands.serve"
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=ips)])
    monkeypatch.setattr(
        f"{serve}._listen", lambda host, port: Mock(getsockname=lambda: (bound, port))
    )
    monkeypatch.setattr(f"{serve}.run", lambda port, when_ready: when_ready())
    monkeypatch.setattr(f"{serve}.prepare", Mock())
    settings.ALLOWED_HOSTS = ["localhost"]
    call_command("serve", "--host", host)
    assert re.findall(r"http://\S+", capsys.readouterr().out) == [
        f"http://{own}:8000/",
        *for_pupils,
    ]
    assert client.get("/", headers={"Host": "192.0.2.7:8000"}).status_code == 200


@pytest.mark.parametrize("host", ["teacher_pc:8000", "a" * 5000], ids=["underscore", "long"])
def test_a_host_name_that_no_setting_could_allow_gets_true_advice(client, settings, host):
    settings.ALLOWED_HOSTS = ["*"]
    answer = client.get("/classroom/", headers={"Host": host})
    assert answer.status_code == 400
    assert "address in numbers" in answer.text


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
@pytest.mark.parametrize("way", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_however_it_is_stopped_no_process_is_left(tmp_path, capfd, way):
    with serving(tmp_path) as server:
        send = over_loopback(server.port)  # This connection stays open.
        send("GET", "/", {}, b"")
        if way == "SIGINT":  # Ctrl+C reaches them all, and the command may be the last to hear.
            for worker in server.pids[1:]:
                os.kill(worker, signal.SIGINT)
            for _ in range(10):
                assert over_loopback(server.port)("GET", "/healthz", {}, b"").status == 200
        os.kill(server.process.pid, getattr(signal, way))
        # The workers share this pipe, so it ends only when the last of them has gone.
        rest, _ = server.process.communicate(timeout=30)
    assert server.process.returncode == (
        0 if way in ("SIGINT", "SIGTERM") else -getattr(signal, way)
    )
    assert (rest + capfd.readouterr().err).replace(
        f"Its data is in {tmp_path}/games.sqlite3\n", ""
    ) == ""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_idle_connections_beyond_a_macs_limit_on_files_keep_nobody_waiting(tmp_path):
    raise_file_limit()
    with serving(tmp_path, ulimit="-Sn 256") as server, ExitStack() as idle:
        for _ in range(1200):
            idle.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        for _ in range(4):
            player = Player(over_loopback(server.port))
            player.start("snap")
            assert player.press().status == 200


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
def test_killed_workers_are_replaced_and_the_game_goes_on(tmp_path):
    with serving(tmp_path) as server:
        player = Player(over_loopback(server.port))
        player.start("snap")
        for position in (1, 2, 3):  # Their replacements too, as soon as they have answered.
            for worker in server.pids[1:]:
                os.kill(worker, signal.SIGKILL)
            while player.position < position:
                assert server.process.poll() is None
                player.send = over_loopback(server.port)
                with suppress(ConnectionError):
                    assert player.press().status == 200
            assert player.position == position


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_as_the_workers_are_born_stops_it_without_a_word(tmp_path, workers):
    command = [sys.executable, MANAGE, "serve", "--port", "0"]
    with Popen(
        command, env=site_environment(tmp_path), stdout=PIPE, stderr=PIPE, start_new_session=True
    ) as process:
        while process.poll() is None and not (tmp_path / "games.sqlite3").exists():
            pass  # An import may start a process that is no worker.
        while process.poll() is None and len(Server(process, 0).pids) <= workers:
            pass
        os.killpg(process.pid, signal.SIGINT)
        try:
            _, errors = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, errors) == (0, b"")


def test_ctrl_c_while_the_database_is_prepared_stops_it_without_a_word(monkeypatch, capsys):
    monkeypatch.setattr(
        "rulebook.management.commands.serve.prepare", Mock(side_effect=KeyboardInterrupt)
    )
    monkeypatch.setattr("sys.argv", ["rulebook", "serve", "--port", "0"])
    with pytest.raises(SystemExit) as stopped:
        main()
    assert (stopped.value.code, capsys.readouterr().err) == (130, "")


def test_dev_py_makes_a_broken_venv_again(tmp_path, monkeypatch):
    python, ran = tmp_path / "bin" / "python", []
    python.parent.mkdir()
    python.symlink_to(tmp_path / "gone")
    (tmp_path / "bin" / "pip").touch()
    monkeypatch.setattr("dev.VENV", tmp_path)
    monkeypatch.setattr("dev.PYTHON", python)
    monkeypatch.setattr("subprocess.call", lambda command: ran.append(command[1:4]))
    dev.install("")
    assert ran == [["-m", "venv", "--clear"], ["-m", "pip", "install"]]


@pytest.mark.parametrize("typed", ["/a\nERROR forged", "/a\x1b[2J", "/a\u2028b"], ids=ascii)
def test_a_visitors_text_stays_on_its_line_in_the_log(typed):
    record = logging.makeLogRecord({"msg": "Not Found: %s", "args": (typed,)})
    assert PlainFormatter().format(record).isprintable()


def test_a_name_that_the_terminal_cannot_show_does_not_stop_a_replay(manage, tmp_path):
    record = replace(snap("bell", "bell"), names=("Łucja", "B"))
    (tmp_path / "a.toml").write_text(with_moves(record, "1 turn").to_toml(), encoding="utf-8")
    result = manage("replay", tmp_path / "a.toml", PYTHONIOENCODING="cp1252")
    assert "ucja turns up a bell" in result.stdout
