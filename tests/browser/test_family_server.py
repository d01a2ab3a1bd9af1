"""The family's server: `serve` as the unit sets it, behind a real Caddy with the shipped file."""

import os
import re
import shutil
import socket
import ssl
import subprocess
from http.client import HTTPSConnection
from random import Random
from time import sleep
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from play.bots.race import shuffle_and_deal
from play.workbench.screen import LONGEST_ADDRESS
from rulebook.engine import GAMES
from rulebook.engine.moves import Move
from rulebook.views.common import workbench_url
from rulebook.views.limits import LONGEST_LINK
from tests.browser.test_class import join, open_class
from tests.browser.test_together import sit_down, turn
from tests.hosting.conftest import read
from tests.support.player import Answer, Player
from tests.support.server import serving
from tests.support.tables import snap, with_moves

pytestmark = pytest.mark.slow
NAME = "cards.family.test"
SITE = f"https://{NAME}"
SEED = 33  # A short game.
ON_LOOPBACK = """{
    admin off
    default_bind 127.0.0.1
    http_port %d
    https_port %d
    local_certs
    skip_install_trust
}
import files/Caddyfile
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not shutil.which("caddy"):
        pytest.skip("There is no Caddy (apt install caddy).")
    home, port = tmp_path_factory.mktemp("family"), free_port()
    call_command("server-files", NAME, home / "files")
    (home / "Caddyfile").write_text(ON_LOOPBACK % (free_port(), port))
    unit = dict(
        re.findall(r"Environment=(\w+)=(.*)", (home / "files/rulebook.service").read_text())
    )
    unit |= {"RULEBOOK_DATA_DIR": str(home), "DJANGO_SETTINGS_MODULE": "tests.hosting.brisk"}
    with serving(home, **unit) as server:
        assert f"Visitors go to {SITE}/." in server.process.stdout.readline()
        env = {"PATH": os.environ["PATH"], "RULEBOOK_UPSTREAM": f"127.0.0.1:{server.port}"}
        with subprocess.Popen(["caddy", "run"], cwd=home, env=env | {"HOME": home}) as caddy:
            try:
                while not list(home.rglob(f"{NAME}.json")):  # It has its certificate.
                    assert caddy.poll() is None
                    sleep(0.1)
                yield SimpleNamespace(home=home, port=port)
            finally:
                caddy.kill()


@pytest.fixture
def phone(site, browser, playwright):
    """In a browser that finds the name on loopback, and no other name at all."""
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    rules = f"--host-resolver-rules=MAP {NAME} 127.0.0.1:{site.port}, MAP * ~NOTFOUND"
    own = playwright.chromium.launch(executable_path=path, args=[rules])
    size = {"width": 390, "height": 664}
    yield lambda: own.new_page(viewport=size, has_touch=True, ignore_https_errors=True)
    own.close()


def visitor(site, address, **forged):
    """One who checks the certificate against Caddy's own root."""
    trust = ssl.create_default_context(cafile=next(site.home.rglob("root.crt")))

    def send(method, path, headers, body):
        line = HTTPSConnection(NAME)
        plain = socket.create_connection(("127.0.0.1", site.port), 30, (address, 0))
        with trust.wrap_socket(plain, server_hostname=NAME) as line.sock:
            line.request(method, path, body, {**headers, **forged, "Origin": SITE})
            answer = line.getresponse()
            return Answer(answer.status, answer.getheaders(), answer.read(), 0)

    return Player(send)


def test_two_browsers_finish_a_game(phone):
    both = nan, tom = phone(), phone()
    nan.goto(f"{SITE}/table/?game=snap&cards=16&seed={SEED}")
    nan.get_by_role("button", name="Open a table").click()
    nan.wait_for_url("**/table/*/")
    assert nan.url in nan.content()  # The link to send is the public one.
    sit_down(tom, nan.url)
    nan.click("#start")
    game = GAMES["snap"]
    table, _ = game.start(shuffle_and_deal(game, 2, 16, game.defaults, Random(SEED)))
    while not table.ending:  # Tom calls every match, and Nan none.
        if game.good_calls(table, 2):
            table, _ = game.play(table, Move(2, "snap"))
            tom.tap("#snap")
        else:
            seat = table.turn
            table, _ = game.play(table, Move(seat, "turn"))
            turn(both[seat - 1], seat, table.seat(seat).showing, both)
    expect(tom.locator("#result")).to_contain_text("You win")
    expect(nan.locator("#result")).to_contain_text("Moon wins")
    assert all(cookie["secure"] for cookie in tom.context.cookies())


def test_a_class_joins(phone):
    teacher = phone()
    room = open_class(teacher, SITE)
    for nickname in [join(phone(), room) for _ in range(2)]:
        expect(teacher.locator("main")).to_contain_text(nickname)


def test_the_longest_workbench_link_opens(site, phone):
    def link(moves):
        turns = ",".join(f"{n % 2 + 1} turn" for n in range(moves))
        return workbench_url(with_moves(snap("bell key", "bell fish", shuffle="never"), turns))

    moves = 2 + (LONGEST_ADDRESS - len(link(2))) // (len(link(3)) - len(link(2)))
    assert LONGEST_ADDRESS - 10 < len(link(moves)) <= LONGEST_ADDRESS
    page = phone()
    assert page.goto(SITE + link(moves)).status == 200
    expect(page.locator("#actions")).to_be_attached()
    longest = f"{link(moves)}&x=".ljust(LONGEST_LINK, "x")
    assert visitor(site, "127.0.0.1").ask(longest).status == 200


def test_visitors_are_told_apart_by_address_whatever_they_claim(site):
    claim = {"X-Forwarded-For": "127.0.0.2"}
    for address, forged in (("127.0.0.2", {}), ("127.0.0.3", {}), ("127.0.0.3", claim)):
        visitor(site, address, **forged).start("combination")
    query = "SELECT count(*) FROM play_savedgame WHERE game = 'combination' GROUP BY address"
    assert sorted(read(site.home / "games.sqlite3", query)) == [(1,), (2,)]
