from importlib.metadata import version

from rulebook import __version__
from rulebook.site.cli import Commands, main


def test_the_version_is_ours_and_not_djangos(capsys, monkeypatch):
    monkeypatch.setattr("sys.argv", ["rulebook", "--version"])
    main()
    assert capsys.readouterr().out.strip() == __version__ != version("django")


def test_the_help_lists_our_commands_with_a_line_each(capsys):
    Commands(["rulebook", "--help"]).execute()
    listed = dict(line.split(None, 1) for line in capsys.readouterr().out.splitlines()[1:-2])
    assert {"add-sheet", "check", "export", "serve", "simulate"} < listed.keys()
    assert "flush" not in listed
