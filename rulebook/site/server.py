"""Waitress, in worker processes that share a port and never outlive the command.

It gives a request a thread only when all of it has come, so a stalled one costs others nothing.
"""

import gc
import multiprocessing
import os
import signal
import socket
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from threading import Thread
from time import sleep
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from rulebook.content.library import library

WORKERS = 1 if sys.platform == "win32" else 2  # Windows shares a port badly.
THREADS = 5  # Enough that a few slow requests leave one free. More would fight for SQLite's lock.
IDLE = 10  # Seconds that a silent connection is kept. Waitress looks at each on every request.
WANTED_FILES = 10_240  # The most that macOS allows. A browser holds up to six connections.
OWN_FILES = 100  # Kept back for the database and templates.
LONGEST_BODY = 32 * 2**20  # Bytes. Up to this it is heard out, so that a browser shows our refusal.


def run(port: socket.socket, when_ready: Callable[[], None]) -> None:
    """Until Ctrl+C or SIGTERM. A worker that dies is replaced, however often."""
    given = (port, raise_file_limit() - OWN_FILES, settings.ALLOWED_HOSTS)

    def start() -> multiprocessing.Process:
        worker = multiprocessing.Process(target=_work, args=given, daemon=True)
        worker.start()
        return worker

    stopped: list[object] = []  # A flag: an exception could strike a worker as it is born.
    for stop in (signal.SIGINT, signal.SIGTERM):  # A container's first process must ask for it.
        signal.signal(stop, lambda *signalled: stopped.append(signalled))
    gc.freeze()  # What is loaded lasts, so the workers share it, and never sweep it.
    workers = [start() for _ in range(WORKERS)]
    when_ready()
    while not stopped:
        workers = [worker if worker.is_alive() else start() for worker in workers]
        sleep(0.5)
    for worker in workers:
        worker.kill()  # One that is being born would take SIGTERM as we do.


def raise_file_limit() -> int:
    if sys.platform == "win32":
        return 512  # All that select() can watch there.
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, WANTED_FILES)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return wanted


def _work(port: socket.socket, connections: int, allowed_hosts: list[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches us too. The command stops us.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_follow_parent, daemon=True).start()
    settings.ALLOWED_HOSTS = allowed_hosts  # On Windows and macOS a worker starts afresh.
    site = get_wsgi_application()
    library()  # Else such a worker would load it, and convert any new scan, in a request.

    def answer(environ: Any, start_response: Any) -> Iterable[bytes]:
        response = site(environ, start_response)
        if environ["REQUEST_METHOD"] != "HEAD":
            return response
        response.close()  # Django and Waitress each leave it to the other to drop the body.
        return []

    create_server(
        answer,
        sockets=[port],
        threads=THREADS,
        backlog=2048,
        connection_limit=connections,
        asyncore_use_poll=True,
        channel_timeout=IDLE if connections > 1500 else 2,  # With few to go round, none may idle.
        cleanup_interval=1,
        max_request_body_size=LONGEST_BODY,
        outbuf_overflow=LONGEST_BODY,  # An answer never waits on the disk, which may be full.
        clear_untrusted_proxy_headers=False,  # RULEBOOK_HTTPS says whether to trust them.
        log_socket_errors=False,
    ).run()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
