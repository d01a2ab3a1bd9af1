from rulebook.site.cli import Commands


def test_the_help_lists_our_commands_with_a_line_each(capsys):
    Commands(["rulebook", "--help"]).execute()
    listed = dict(line.split(None, 1) for line in capsys.readouterr().out.splitlines()[1:-2])
    assert {"add-sheet", "check", "export", "serve", "simulate"} < listed.keys()
    assert "flush" not in listed
