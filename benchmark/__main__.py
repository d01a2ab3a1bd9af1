import os
import resource
import sys
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

from benchmark.report import Time
from tests.support.server import site_environment


def main(data: Path) -> bool:
    """Print each measure as it is made. Returns whether they all hold."""
    environment = site_environment(data / "pages", DJANGO_SETTINGS_MODULE="benchmark.settings")
    os.environ.clear()  # It must never touch a real site's database.
    os.environ.update(environment)
    django.setup()
    call_command("migrate", verbosity=0)
    # They need Django to be set up.
    from benchmark import classroom, feel, heavy, pages, school, shelf, stalled, together

    parts = {
        "pages": pages,
        "school": school,
        "class": classroom,
        "together": together,
        "stalled": stalled,
        "heavy": heavy,
        "feel": feel,
        "shelf": shelf,
    }
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"There is no part called {min(unknown)}. Use: {', '.join(parts)}.")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)  # The pupils hold 1,200 connections.
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    print("| measure | figure | limit | |\n|---|---|---|---|")
    holds = True
    for row in chain(*(parts[name].measure(data / name) for name in sys.argv[1:] or parts)):
        print(row, flush=True)
        holds &= isinstance(row, Time) or row.holds
    return holds


with TemporaryDirectory() as folder:
    sys.exit(0 if main(Path(folder)) else 1)
