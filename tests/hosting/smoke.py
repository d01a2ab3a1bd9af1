"""`python3 -m tests.hosting.smoke PORT`: is the whole site there? The scripts in .ci use it."""

import re
import socket
import sys
from random import Random
from time import sleep

from tests.support.classes import answer_at_random, join, open_class
from tests.support.player import Player, over_loopback

port = int(sys.argv[1])
for _ in range(300):
    with socket.socket() as probe:
        if probe.connect_ex(("127.0.0.1", port)) == 0:
            break
    sleep(0.1)

player = Player(over_loopback(port))
player.start("snap")
pages = ["/", "/healthz", "/rules/snap/readings/lead/", "/print/combination/", "/classroom/"]
answers = [player.ask(url) for url in (*pages, player.url)]
files = {file for answer in answers for file in re.findall(r'"(/static/[^"]+)"', answer.text)}
assert len(files) > 8, files
answers += [player.ask(url) for url in (*files, "/static/rulebook/fonts/source-serif-400.woff2")]
assert {answer.status for answer in answers} == {200}
assert "What does it do to the game?" in answers[2].text

for presses in range(1, 11):
    player.press()
    assert player.position == presses
room = open_class(player)
pupils = [Player(over_loopback(port)) for _ in range(3)]
player.ask(f"{room}board/", {"go": "bet"})
for pupil in pupils:
    join(pupil, room)
    while answer_at_random(pupil, room, Random()):
        pass
player.ask(f"{room}board/", {"reveal": "bet"})
assert "lucky in 63" in player.ask(f"{room}board/").text
print(f"The whole site answers on port {port}.")
