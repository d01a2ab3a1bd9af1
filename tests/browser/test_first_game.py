import pytest

from rulebook.engine import GAMES
from tests.support.player import Player, over_loopback
from tests.support.server import serving


@pytest.mark.slow
def test_a_first_visit_to_a_game_is_under_150_kb(window, tmp_path):
    with serving(tmp_path) as server:  # Django's test server would not compress static files.
        packs = [(slug, faces) for slug, game in GAMES.items() for faces in game.packs or [""]]
        for game, faces in packs:
            player, page, requests = Player(over_loopback(server.port)), window(), []
            player.start(game, faces=faces)
            token = player.cookies["visitor"].value
            page.context.add_cookies([{"name": "visitor", "value": token, "url": server.url}])
            page.on("requestfinished", lambda request, seen=requests: seen.append(request))
            assert page.goto(server.url + player.url, wait_until="networkidle").ok
            sizes = [request.sizes() for request in requests]
            total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
            assert 0 < total < 150e3
