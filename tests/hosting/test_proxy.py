"""The site's name, the files that carry it, and a proxy that is set wrongly."""

import logging
import runpy
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from rulebook.site import settings as real
from rulebook.site.logs import PlainFormatter

NAME = "rules.example.org"


@pytest.fixture
def given(settings, monkeypatch):
    """Sets the site as this environment would."""

    def given(**environment):
        for name, value in environment.items():
            monkeypatch.setenv(f"RULEBOOK_{name}", value)
        for name, value in runpy.run_path(real.__file__).items():
            if name.startswith(("RULEBOOK_H", "ALLOWED", "SECURE_", "DEBUG")):
                setattr(settings, name, value)
        return settings

    return given


@pytest.mark.parametrize(
    ("typed", "name", "https"),
    [
        (NAME, NAME, False),
        (f"https://{NAME}/", NAME, True),
        (" HTTPS://Rules.Example.org.:8443 ,", NAME, True),
        (f"http://{NAME}", NAME, False),
        ("bücher.example", "xn--bcher-kva.example", False),
        (".example.org", ".example.org", False),
        ("[2001:db8::7]:8000", "[2001:db8::7]", False),
        ("*", "*", False),
    ],
)
def test_a_name_may_be_typed_as_a_link(given, typed, name, https):
    settings = given(HOSTS=typed)
    assert (settings.ALLOWED_HOSTS[0], settings.RULEBOOK_HTTPS) == (name, https)


@pytest.mark.parametrize("typed", [f"https://{NAME}/cards/", "my_pc", "https://", "a..b"])
def test_a_name_that_could_never_work_stops_the_site(given, typed):
    with pytest.raises(SystemExit, match=r"RULEBOOK_HOSTS: .* cannot be the site's name"):
        given(HOSTS=typed)


@pytest.mark.parametrize(
    ("hosts", "passed", "status", "setting"),
    [
        (NAME, {}, 403, "RULEBOOK_HTTPS=1"),
        ("", {"Host": "127.0.0.1:8000", "Sec-Fetch-Site": "same-origin"}, 403, "RULEBOOK_HTTPS=1"),
        (f"https://{NAME}", {"X-Forwarded-Proto": None}, 400, "X-Forwarded-Proto"),
        (f"https://{NAME}", {"Host": "127.0.0.1:8000"}, 403, "Host header"),
        (f"https://{NAME}", {"Origin": f"https://{NAME}:8443"}, 403, "Host header"),
        ("https://other.example.org", {}, 400, "RULEBOOK_HOSTS"),
        (f"https://{NAME}", {"Origin": "https://elsewhere.test"}, 403, "cookie"),
        (f"https://{NAME}", {}, 403, "cookie"),
    ],
)
def test_the_page_and_the_log_name_what_is_wrong(given, caplog, hosts, passed, status, setting):
    given(HOSTS=hosts)
    sent = {"Host": NAME, "Origin": f"https://{NAME}", "X-Forwarded-Proto": "https"} | passed
    headers = {name: value for name, value in sent.items() if value}
    answer = Client(enforce_csrf_checks=True).post("/play/", headers=headers)
    assert (answer.status_code, setting in answer.text) == (status, True)
    if setting == "cookie":  # Nothing is wrong with the proxy, so the keeper is not blamed.
        assert max(record.levelno for record in caplog.records) < logging.ERROR
    else:
        assert setting in "".join(map(PlainFormatter().format, caplog.records))


def test_the_page_about_a_missing_scheme_has_its_styles(given, client):
    static = given(HOSTS=f"https://{NAME}").STATIC_URL
    assert client.get(f"{static}rulebook/site.css", headers={"Host": NAME}).status_code == 200


@pytest.mark.parametrize(
    ("environment", "doubt"),
    [
        ({}, ""),
        ({"HOSTS": f"https://{NAME}"}, ""),
        ({"HOSTS": NAME}, "RULEBOOK_HTTPS=1"),
        ({"HTTPS": "1"}, "RULEBOOK_HOSTS"),
        ({"HOSTS": f"https://{NAME}", "DEBUG": "1"}, "RULEBOOK_DEBUG"),
    ],
)
def test_serve_says_what_it_can_already_know(given, monkeypatch, capsys, environment, doubt):
    given(**environment)
    for step in ("prepare", "run"):
        monkeypatch.setattr(f"rulebook.management.commands.serve.{step}", Mock())
    monkeypatch.setattr(
        "rulebook.management.commands.serve._listen", lambda *at: Mock(getsockname=lambda: at)
    )
    call_command("serve")
    said = capsys.readouterr().err
    assert doubt in said if doubt else not said


def test_the_files_are_given_the_name_and_overwrite_nothing(tmp_path):
    call_command("server-files", "https://Cards.test/", tmp_path / "new")
    files = {file.name: file.read_text() for file in (tmp_path / "new").iterdir()}
    named = {name for name, text in files.items() if "cards.test" in text}
    assert named == {"Caddyfile", "rulebook.service", "compose.yaml"}
    assert NAME not in "".join(files.values())
    for name, complaint in (("a.test", "exists"), ("a.test:8443", "no port"), ("a b", "cannot be")):
        with pytest.raises(CommandError, match=complaint):
            call_command("server-files", name, tmp_path / "new")
