"""The site's real settings, with a shared table that lingers less."""

from play import timings
from rulebook.site.settings import *  # noqa: F403

timings.TURN_MS, timings.LONGEST_VERDICT_MS = 200, 300
