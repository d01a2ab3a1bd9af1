"""A game's phase is stored, its verdict becomes a race, and its people are a list of seats."""

import json
from contextlib import suppress
from typing import Any

from django.db import migrations

FOR_EVER = 10**11
DAMAGED = (ValueError, LookupError, TypeError, AttributeError)  # Opening the game will say so.


def race_of(old: dict[str, Any]) -> dict[str, Any]:
    """The last release heard a race all at once. Tables and events are lists of their fields."""
    scene, table = old["scene"], old["table"]
    counts = [len(table[7]), *(len(seat[0]) + len(seat[1]) for seat in table[0])]
    outcomes = {call[1]: call[3] for call in scene["calls"] if call[3] != "missed"}
    events: dict[int, list[Any]] = {}
    speaker = scene["voices"][0][0]
    for event in scene["events"]:
        speaker = event[2] if event[6] else speaker
        events.setdefault(speaker, []).append(event)
    return {
        "step": next((call[0] for call in scene["unmade"]), old["made"]),
        "faces": scene["faces"],
        "counts": [now - change for now, change in zip(counts, scene["changes"], strict=True)],
        "good": [call[1:3] for call in scene["unmade"]],
        "heard_ms": FOR_EVER,
        "hearings": 1,
        "voices": [
            [seat, verb, verdict, events.get(seat, []), ms, outcomes.get(seat)]
            for seat, verb, verdict, ms in scene["voices"]
        ],
        "uncovered": scene["again"],
        "first_winner": scene["first_winner"],
    }


def upgrade(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("play", "SavedGame").objects
    for pk in list(games.values_list("pk", flat=True)):
        game = games.filter(pk=pk)
        options, snapshot, version = game.values_list("options", "snapshot", "snapshot_version")[0]
        new: dict[str, Any] = {}
        with suppress(*DAMAGED):
            options = json.loads(options)
            people = [seat for seat in (options.pop("seat", 1), options.pop("second", 0)) if seat]
            new["options"] = json.dumps(options | {"people": people})
            if people[1:]:
                new["quickest"] = None
            if version == 2:
                at = json.loads(snapshot)
                if at["scene"]["faces"]:
                    at |= {"phase": "verdict", "race": race_of(at)}
                scene = at.pop("scene")
                at["news"] = {key: scene[key] for key in ("events", "missed", "new_rule")}
                new |= {"snapshot": json.dumps(at), "snapshot_version": 3}
        game.update(**new)


class Migration(migrations.Migration):
    dependencies = [("play", "0004_classes")]
    operations = [migrations.RunPython(upgrade)]
