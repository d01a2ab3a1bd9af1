"""For `.ci/postgres stalls`: rows are held locked, and then its own cluster is frozen."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from time import sleep

import psycopg

from tests.support.player import Player, over_loopback
from tests.support.server import serving

url, cluster = os.environ["DATABASE_URL"], Path(sys.argv[1])
PATIENCE = 15  # Seconds, after which a page gives up.


def ask(person, path):
    person.send = over_loopback(server.port)
    return person.ask(path, htmx=True)


def poll(person):
    return ask(person, f"{person.url}poll/?seen=0")


@contextmanager
def refused(people, words):
    """They poll as pages do, and all have been refused by the time that the block begins."""
    done, told = Event(), set()

    def keep_polling(person):
        while not done.wait(0.25):
            answer = poll(person)
            assert (answer.status, words in answer.text) == (503, True), answer.text
            assert answer.seconds < PATIENCE
            told.add(person)

    with ThreadPoolExecutor(len(people)) as pool:
        polling = [pool.submit(keep_polling, person) for person in people]
        try:
            while len(told) < len(people) and not any(each.done() for each in polling):
                sleep(0.1)
            yield
        finally:
            done.set()
        for each in polling:
            each.result()


def read_the_rules():
    answers = [ask(Player(None), "/rules/snap/") for _ in range(10)]
    assert {answer.status for answer in answers} == {200}
    assert sum(answer.seconds for answer in answers) < PATIENCE


@contextmanager
def frozen():
    first = int((cluster / "data/postmaster.pid").read_text().split()[0])
    os.kill(first, signal.SIGSTOP)
    pids = [first, *map(int, Path(f"/proc/{first}/task/{first}/children").read_text().split())]
    try:
        for pid in pids:
            os.kill(pid, signal.SIGSTOP)
        yield
    finally:
        for pid in reversed(pids):
            os.kill(pid, signal.SIGCONT)


with serving(cluster / "site", DATABASE_URL=url) as server:
    hosts = [Player(over_loopback(server.port)) for _ in range(13)]
    for host in hosts:
        host.ask("/table/")
        host.open(host.ask("/table/", {"game": "snap", "name": "Nan"}).header("Location"))
    free, *held = hosts
    with psycopg.connect(url) as other:
        query = "SELECT 1 FROM play_sharedtable WHERE code <> %s FOR UPDATE"
        other.execute(query, [free.url.split("/")[2]])
        sleep(3)  # So that a poll has something to write.
        with refused(held, "has locked it"):
            read_the_rules()
            assert poll(free).status in (200, 204)
    with frozen(), refused(hosts, "cannot be read"):
        read_the_rules()
        assert ask(free, "/healthz").status == 503
    assert any(
        sleep(0.5) or all(poll(host).status in (200, 204) for host in hosts) for _ in range(20)
    )
print("With a row locked, and with PostgreSQL frozen, polls are refused and the rules are read.")
