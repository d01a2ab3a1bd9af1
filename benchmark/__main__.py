import os
import sys
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

from rulebook.site.server import raise_file_limit
from tests.support.server import site_environment


def main(data: Path) -> bool:
    """Print each measure as it is made. Returns whether they all hold."""
    environment = site_environment(data / "pages", DJANGO_SETTINGS_MODULE="benchmark.settings")
    os.environ.clear()  # It must never touch a real site's database.
    os.environ.update(environment)
    django.setup()
    call_command("migrate", verbosity=0)
    from benchmark import classroom, feel, heavy, pages, school  # They need Django to be set up.

    parts = {"pages": pages, "school": school, "class": classroom, "heavy": heavy, "feel": feel}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"There is no part called {min(unknown)}. Use: {', '.join(parts)}.")
    raise_file_limit()
    print("| measure | figure | at most | |\n|---|---|---|---|")
    holds = True
    for row in chain(*(parts[name].measure(data / name) for name in sys.argv[1:] or parts)):
        print(row, flush=True)
        holds &= row.holds
    return holds


with TemporaryDirectory() as folder:
    sys.exit(0 if main(Path(folder)) else 1)
