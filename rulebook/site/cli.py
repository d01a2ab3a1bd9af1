"""The `rulebook` command, which is also `manage.py`."""

import os
import sys
from io import TextIOWrapper

from django.core.management import ManagementUtility, get_commands, load_command_class

from rulebook import __version__


class Commands(ManagementUtility):
    def main_help_text(self, commands_only: bool = False) -> str:
        """Ours alone: Django's still work, but a keeper needs none, and `flush` destroys."""
        if commands_only or self.settings_exception:
            return super().main_help_text(commands_only)
        ours = {"check": "Name every mistake in the sheets, scans and settings."}
        for name, app in get_commands().items():
            if app in ("rulebook", "play"):
                ours[name] = load_command_class(app, name).help
        lines = "".join(f"  {name:16} {ours[name]}\n" for name in sorted(ours))
        return f"Commands:\n{lines}\n`{self.prog_name} COMMAND --help` lists each one's options."


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rulebook.site.settings")
    if isinstance(sys.stdout, TextIOWrapper):  # A name may not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own.
        return print(__version__)
    try:
        Commands().execute()
    except KeyboardInterrupt:
        sys.exit(130)  # What a shell reports for Ctrl+C.
