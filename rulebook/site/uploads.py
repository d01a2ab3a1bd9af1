"""A request gets a thread only when all of it has come, so a stalled one costs others nothing."""

import asyncio
from concurrent.futures import Executor
from contextlib import closing, suppress
from string import punctuation
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote

from a2wsgi.wsgi import build_environ
from django.conf import settings

PATIENCE = 60  # Seconds, for a whole body.
PAUSE = 0.05


async def when_whole(site: Any, threads: Executor, scope: Any, receive: Any, send: Any) -> None:
    """Django under ASGI. Of a body past the limit, only the length is passed on, to be refused."""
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

    def answer(body: Any) -> tuple[int, list[tuple[bytes, bytes]], bytes]:
        body.seek(0)
        # Django reads no body without a length, and a2wsgi no query that is not ASCII.
        scope["query_string"] = quote(scope["query_string"], punctuation).encode()
        environ = {**build_environ(scope, body), "CONTENT_LENGTH": str(length)}
        begun: list[tuple[str, str]] = []
        with closing(site(environ, lambda status, headers: begun.extend(headers))) as response:
            headers = [(k.encode(), v.strip().encode("latin-1")) for k, v in begun]
            return response.status_code, headers, b"".join(response)

    headers: list[tuple[bytes, bytes]]
    with SpooledTemporaryFile(2**16) as body:  # A longer one waits on disk.
        try:
            await read(body)
        except (TimeoutError, ConnectionError):
            status, headers, content, more = 408, [], b"That took too long.\n", False
        else:  # The answer comes back whole, so a stalled download holds no thread either.
            status, headers, content = await asyncio.wrap_future(threads.submit(answer, body))
    # A browser that is cut off while it sends shows no answer, so the rest is let drain. Granian
    # cuts it off once an answer is whole, so only a sender that has paused is answered sooner.
    with suppress(TimeoutError, ConnectionError):
        async with asyncio.timeout(PATIENCE):
            while more:
                more = (await asyncio.wait_for(receive(), PAUSE)).get("more_body", False)
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": content, "more_body": more})
    if more:
        with suppress(TimeoutError, ConnectionError):
            await read(None)
        await send({"type": "http.response.body", "body": b""})
