"""The server's queue: quick requests share one thread, and none waits long for it."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event, current_thread

import pytest

from rulebook.site import server


@pytest.fixture
def queue(monkeypatch):
    with ThreadPoolExecutor(1) as queue:
        monkeypatch.setattr(server, "_queue", queue)
        yield queue


def answer(threads, first=lambda: None):
    def application(environ, start_response):
        threads.append(current_thread())
        first()
        yield from (b"o", b"k")

    return server._answer(application, {}, None)


def test_requests_are_answered_on_the_queues_thread(queue, monkeypatch):
    monkeypatch.setattr(server, "LONGEST_WAIT", None)
    threads = []
    assert [answer(threads), answer(threads)] == [[b"ok"]] * 2
    assert threads == [queue.submit(current_thread).result()] * 2


def test_a_request_stuck_behind_a_slow_one_leaves_the_queue_and_runs_once(queue, monkeypatch):
    monkeypatch.setattr(server, "LONGEST_WAIT", 0)
    slow, threads = Event(), []
    queue.submit(slow.wait, 30)
    try:
        assert answer(threads) == [b"ok"]
    finally:
        slow.set()
    queue.shutdown()
    assert threads == [current_thread()]


def test_a_request_that_outlasts_the_wait_is_finished_and_runs_once(queue, monkeypatch):
    begun, waited, threads = Event(), Event(), []
    submit = queue.submit

    def submit_and_see_it_begin(work):
        queued = submit(work)
        begun.wait(30)
        cancel = queued.cancel  # The server tries this once its wait is over.
        queued.cancel = lambda: (cancel(), waited.set())[0]
        return queued

    def dawdle():
        begun.set()
        waited.wait(30)

    monkeypatch.setattr(server, "LONGEST_WAIT", 0)
    monkeypatch.setattr(queue, "submit", submit_and_see_it_begin)
    try:
        assert answer(threads, dawdle) == [b"ok"]
    finally:
        waited.set()
    assert threads == [submit(current_thread).result()]
