"""`python3 -m tests.hosting.smoke PORT`: is the whole site there? The scripts in .ci use it."""

import re
import socket
import sys
from random import Random
from time import sleep
from urllib.parse import urlencode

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
files = {file for answer in answers for file in re.findall(r'="(/static/[^"]+)"', answer.text)}
assert len(files) > 8, files
static = "/".join(min(files).split("/")[:3])
answers += [player.ask(url) for url in (*files, f"{static}/rulebook/fonts/source-serif-400.woff2")]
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


def poll(person: Player) -> None:
    told = dict(re.findall(r'data-(seen|race)="(\d+)"', person.page))
    answer = person.ask(f"{person.url}poll/?{urlencode(told)}", htmx=True)
    assert answer.status in (200, 204), answer.status
    person.page = answer.text or person.page


def send(person: Player, move: str, **more: str) -> None:
    (race,) = re.findall(r'data-race="(\d+)"', person.page)
    answer = person.ask(person.url, {"move": move, "position": race, **more}, htmx=True)
    assert answer.status == 200, answer.status
    person.page = answer.text


def poll_until(words: str) -> None:
    for _ in range(200):
        for person in people:
            poll(person)
        if all(words in person.page for person in people):
            return
        sleep(0.05)
    raise AssertionError(f"The table never showed {words}.")


people = host, guest = player, pupils[0]
table = host.ask("/table/", {"game": "snap", "name": "Nan", "seed": "1"}).header("Location")
guest.ask(table, {"name": "Tom"})
for person in people:
    person.open(table)
sleep(3)  # So that a poll from the waiting room is written down.
poll_until("Tom")
send(host, "start")
for race, person in enumerate(people, 1):
    poll_until(f'data-race="{race}"')
    send(person, "turn")
poll_until('data-race="3"')
send(host, "snap", ms="1900")
send(guest, "snap", ms="1800")
poll_until('data-phase="verdict"')
assert "Tom 1.80 s, You 1.90 s." in host.page, host.page
print(f"The whole site answers on port {port}.")
