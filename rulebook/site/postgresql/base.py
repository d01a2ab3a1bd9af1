"""Django's PostgreSQL, but a request waits only so long, and a crowd does not wait in turn."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from time import monotonic
from typing import Any

import psycopg
from django.core.signals import request_finished, request_started
from django.db import OperationalError
from django.db.backends.postgresql import base

from rulebook.site.database import Trouble, trouble_behind
from rulebook.site.locks import PATIENCE

SILENCE = PATIENCE + 1  # Seconds. Longer than a wait for a lock, which has its own message.
REST = 3  # Seconds after a timeout, in which this process does not wait like that again.

_in_request = ContextVar("in_request", default=False)  # A migration may take as long as it needs.
request_started.connect(lambda **signal: _in_request.set(True), weak=False)
request_finished.connect(lambda **signal: _in_request.set(False), weak=False)
_silent_until = _locked_until = 0.0


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._sparing)

    def get_new_connection(self, params: dict[str, Any]) -> Any:
        global _silent_until
        if monotonic() < _silent_until:
            raise psycopg.OperationalError("it has stopped answering")
        if _silent_until:  # One thread finds out whether it is back.
            _silent_until = monotonic() + SILENCE
        try:
            made = super().get_new_connection({"connect_timeout": PATIENCE} | params)
        except psycopg.errors.ConnectionTimeout:
            _silent_until = monotonic() + REST
            raise
        _silent_until, made.wait = 0.0, partial(_timed, made, made.wait)
        return made

    def _sparing(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        global _locked_until
        if monotonic() < _locked_until and _in_request.get() and not sql.startswith("ROLLBACK"):
            with self.wrap_database_errors:
                self.connection.execute("SET lock_timeout = '50ms'")
            self.close_at = 0  # The next request has a new connection, and the usual patience.
        try:
            return execute(sql, *rest)
        except OperationalError as error:
            if trouble_behind(error) is Trouble.BUSY:
                _locked_until = monotonic() + REST
            raise


def _timed(made: Any, wait: Callable[..., Any], *given: Any, **named: Any) -> Any:
    """No setting does this: a frozen server keeps no timeout, and its kernel still answers TCP."""
    global _silent_until
    if _in_request.get():
        named["timeout"] = 0.1 if monotonic() < _silent_until else SILENCE
    try:
        return wait(*given, **named)
    except psycopg.errors._WaitTimeout:
        _silent_until = monotonic() + REST
        made.close()
        raise psycopg.OperationalError("it has stopped answering") from None
