"""A player who presses the site's buttons as htmx would. The tests of serving use it too."""

import gzip
import re
from collections.abc import Callable, Mapping
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from time import perf_counter
from typing import NamedTuple
from urllib.parse import urlencode


class Answer(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes  # As sent, so perhaps compressed.
    seconds: float

    @property
    def text(self) -> str:
        return (
            gzip.decompress(self.body) if self.header("Content-Encoding") else self.body
        ).decode()

    @property
    def size(self) -> int:
        return len(self.body) + sum(len(f"{name}: {value}\r\n") for name, value in self.headers)

    def header(self, name: str) -> str:
        return next((value for key, value in self.headers if key.lower() == name.lower()), "")


Send = Callable[[str, str, Mapping[str, str], bytes], Answer]


def over_loopback(port: int) -> Send:
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    used = perf_counter()

    def send(method: str, path: str, headers: Mapping[str, str], body: bytes) -> Answer:
        nonlocal used
        began = perf_counter()
        if began - used > 4:  # The server is about to hang up, and a browser would dial again.
            connection.close()
        used = began
        connection.request(method, path, body, dict(headers))
        response = connection.getresponse()
        content = response.read()
        return Answer(response.status, response.getheaders(), content, perf_counter() - began)

    return send


class Player:
    def __init__(self, send: Send) -> None:
        self.send = send
        self.cookies = SimpleCookie()
        self.url = self.page = ""

    def ask(self, path: str, form: Mapping[str, str] | None = None, htmx: bool = False) -> Answer:
        cookies = "; ".join(f"{name}={morsel.value}" for name, morsel in self.cookies.items())
        headers = {"Accept-Encoding": "gzip", "Cookie": cookies}
        if htmx:
            headers["HX-Request"] = "true"
        if form is None:
            answer = self.send("GET", path, headers, b"")
        else:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            body = urlencode({**form, "csrfmiddlewaretoken": self.cookies["csrftoken"].value})
            answer = self.send("POST", path, headers, body.encode())
        for name, value in answer.headers:
            if name.lower() == "set-cookie":
                self.cookies.load(value)
        return answer

    def start(self, game: str, **settings: str) -> None:
        self.ask("/play/")
        self.open(self.ask("/play/", {"game": game, **settings}).header("Location"))

    def open(self, url: str) -> None:
        self.url, self.page = url, self.ask(url).text

    @property
    def position(self) -> int:
        return int(re.findall(r'data-position="(\d+)"', self.page)[0])

    @property
    def go_on(self) -> str:
        """The value of Turn, Next card or Continue; or nothing, once the game is over."""
        return "".join(re.findall(r'id="go"\s+name="move"\s+value="(\w+)"', self.page))

    def press(self, move: str = "") -> Answer:
        form = {"position": str(self.position), "move": move or self.go_on}
        answer = self.ask(self.url, form, htmx=True)
        if answer.status == 200:
            self.page = answer.text
        return answer
