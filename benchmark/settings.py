"""The site's own settings, with the yardsticks added to its addresses."""

from rulebook.site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmark.yardsticks"
