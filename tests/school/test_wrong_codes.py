"""Wrong codes are counted for each hour of the clock."""

from datetime import UTC, datetime

import pytest
from django.test import Client

from play.school import register


@pytest.fixture
def guess_at(db, monkeypatch):
    monkeypatch.setattr(register, "MOST_WRONG_CODES", 2)

    def guess_at(*time):
        now = datetime(2027, 1, 1, *time, tzinfo=UTC)
        monkeypatch.setattr("django.utils.timezone.now", lambda: now)
        return Client().get("/class/AAAAAA/").status_code

    return guess_at


def test_the_count_lasts_to_the_end_of_the_hour_and_no_longer(guess_at):
    assert [guess_at(10, 0, 0), guess_at(10, 31, 7, 5)] == [404, 404]
    assert guess_at(10, 59, 59, 999_999) == 429
    assert [guess_at(11, 0, 0) for _ in range(3)] == [404, 404, 429]
    assert guess_at(12, 0, 0) == 404
