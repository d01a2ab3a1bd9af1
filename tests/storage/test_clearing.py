"""A site that is left alone."""

import threading
from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from play.models import SavedGame, SchoolClass
from play.storage import clearing


def ago(days):
    return timezone.now() - timedelta(days=days)


@pytest.mark.parametrize(("days", "status"), [(364, 200), (366, 404)])
def test_a_game_past_its_time_is_not_served_though_it_is_still_stored(client, db, days, status):
    url = client.post("/play/", {"game": "snap"}).url
    SavedGame.objects.update(updated=ago(days))
    assert client.get(url).status_code == status
    assert [url in client.get(page).text for page in ("/", "/play/")] == [status == 200] * 2
    assert SavedGame.objects.count() == 1


def test_a_request_sets_off_a_clearing_but_not_every_request(
    transactional_db, client, settings, monkeypatch
):
    def visit():
        client.get("/healthz")
        for thread in threading.enumerate():
            if thread.name == "clearing":
                thread.join()

    settings.RULEBOOK_CLEARS = True
    monkeypatch.setattr(clearing, "_due", 0.0)
    monkeypatch.setattr(clearing, "PAUSE", 0)
    ages = [364, *[540] * (2 * clearing.BATCH + 1)]
    kept, *_ = SavedGame.objects.bulk_create(SavedGame(id=uuid4(), updated=ago(n)) for n in ages)
    for days in (29, 540):
        SchoolClass.objects.create(code=str(days), opened=ago(days))
    visit()
    assert list(SavedGame.objects.all()) == [kept]
    assert [room.code for room in SchoolClass.objects.all()] == ["29"]
    SavedGame.objects.update(updated=ago(540))
    visit()
    assert SavedGame.objects.count() == 1


def test_rows_used_or_deleted_during_a_clearing_are_left_to_whoever_did_it(db, monkeypatch):
    def meanwhile(seconds):
        SavedGame.objects.filter(pk=SavedGame.objects.first().pk).delete()
        SavedGame.objects.update(updated=timezone.now())
        monkeypatch.setattr(clearing, "sleep", lambda seconds: None)

    SavedGame.objects.bulk_create(SavedGame(updated=ago(540)) for _ in range(clearing.BATCH + 3))
    monkeypatch.setattr(clearing, "sleep", meanwhile)
    assert clearing.delete(SavedGame.objects.expired()) == clearing.BATCH
    assert SavedGame.objects.count() == 2
