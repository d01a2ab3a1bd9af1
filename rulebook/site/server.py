"""Running Granian. It serves from worker processes, which must never outlive the command."""

import gc
import multiprocessing
import os
import signal
import socket
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Thread
from time import sleep
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server import Server

from rulebook.site.uploads import when_whole

WORKERS = 1 if sys.platform == "win32" else 2  # Granian can have only one on Windows.
THREADS = 5  # Enough that a few slow requests leave one free. More would fight for SQLite's lock.
WANTED_FILES = 10_240  # The most that macOS allows. A browser holds up to six connections.
OWN_FILES = 100  # Kept back for the database and templates.


def run(address: str, port: int, when_ready: Callable[[], None]) -> None:
    connections = max(1, raise_file_limit() - OWN_FILES)
    server = Server(
        "rulebook",
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        # With few connections to go round, none may sit idle.
        http1_settings=HTTP1Settings(keep_alive=connections > 1500),
        websockets=False,
        backlog=2048,
        backpressure=connections,
        workers=WORKERS,
        respawn_failed_workers=True,
        workers_kill_timeout=2,
        log_dictconfig={"loggers": {"_granian": {"level": "ERROR", "propagate": True}}},
        log_level=LogLevels.error,
    )
    if sys.platform != "win32":  # Granian would take a closed terminal as a call to reload.
        server.on_startup(partial(signal.signal, signal.SIGHUP, signal.getsignal(signal.SIGHUP)))
    gc.freeze()  # What is loaded lasts, so the workers share it, and never sweep it.
    Thread(target=_await_port, args=[address, port, when_ready], daemon=True).start()
    server.serve(target_loader=partial(_application, settings.ALLOWED_HOSTS), wrap_loader=False)


def loopback_for(address: str) -> str:
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)


def raise_file_limit() -> int:
    if sys.platform == "win32":
        return WANTED_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, WANTED_FILES)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return wanted


def _application(allowed_hosts: list[str]) -> Any:
    """Called in each worker, which on Windows and macOS starts afresh."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # The command's own handler would swallow it.
    settings.ALLOWED_HOSTS = allowed_hosts
    if sys.platform != "win32":
        # Ctrl+C reaches every process. A worker that obeyed before the command had heard it
        # would be taken to have crashed, so it is left to the command to stop them.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    Thread(target=_follow_parent, daemon=True).start()
    return partial(when_whole, get_wsgi_application(), ThreadPoolExecutor(THREADS))


def _await_port(address: str, port: int, then: Callable[[], None]) -> None:
    while True:
        sleep(0.05)
        with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as caller:
            if caller.connect_ex((loopback_for(address), port)) == 0:
                return then()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
