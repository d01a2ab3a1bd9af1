"""The `rulebook` command, which is also `manage.py`."""

import os
import sys
from io import TextIOWrapper

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rulebook.site.settings")
    if isinstance(sys.stdout, TextIOWrapper):  # A name may not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        execute_from_command_line()
    except KeyboardInterrupt:
        sys.exit(130)  # What a shell reports for Ctrl+C.
