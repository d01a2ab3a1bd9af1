"""A request gets a thread only when all of it has come, so a stalled one costs others nothing."""

import asyncio
from contextlib import suppress
from string import punctuation
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote

from django.conf import settings

PATIENCE = 60  # Seconds, for a whole body.
PIECE = 2**16  # Bytes. A longer body waits on disk.


async def when_whole(application: Any, scope: dict[str, Any], receive: Any, send: Any) -> None:
    """ASGI middleware. Of a body past the limit, only the length is passed on, to be refused."""
    length, more = int(dict(scope["headers"]).get(b"content-length", 0)), True

    async def read(body: IO[bytes] | None) -> None:
        nonlocal length, more
        async with asyncio.timeout(PATIENCE):
            while more and (not body or length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE):
                if (message := await receive())["type"] == "http.disconnect":
                    raise ConnectionError
                more = message.get("more_body", False)
                if body:
                    body.write(message.get("body", b""))
                    length = max(length, body.tell())

    async def replay() -> dict[str, Any]:
        return {"type": "http.request", "body": body.read(PIECE), "more_body": body.tell() < kept}

    async def answer(message: dict[str, Any]) -> None:
        if more and message["type"] == "http.response.body" and not message.get("more_body"):
            with suppress(TimeoutError, ConnectionError):
                await read(None)  # A browser that is cut off while it sends shows no answer.
        await send(message)

    with SpooledTemporaryFile(PIECE) as body:
        try:
            await read(body)
        except (TimeoutError, ConnectionError):
            await send({"type": "http.response.start", "status": 408, "headers": []})
            await send({"type": "http.response.body", "body": b"That took too long.\n"})
            return
        kept = body.tell()
        body.seek(0)
        # Django reads no body without a length, and a2wsgi no query that is not ASCII.
        headers = [header for header in scope["headers"] if header[0] != b"content-length"]
        scope["headers"] = [*headers, (b"content-length", b"%d" % length)]
        scope["query_string"] = quote(scope["query_string"], punctuation).encode()
        await application(scope, replay, answer)
