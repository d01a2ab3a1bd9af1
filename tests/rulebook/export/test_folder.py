"""An export is written beside its owner's files, and over nothing but an earlier export."""

import errno
from hashlib import sha256
from itertools import count
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from rulebook.export.folder import WORKROOM

OLD = {"index.html": b"old", "about/keeping/index.html": b"old", "rules/gone/a.html": b"old"}
NEW = {"index.html": b"new", "about/keeping/index.html": b"new", "rules/come/b.html": b"new"}
THEIRS = (".htaccess", "CNAME", "cgi-bin/a.pl", ".git/HEAD", "rules/gone/.DS_Store", "rules/mine")


@pytest.fixture
def export(monkeypatch):
    def export(folder, files):
        monkeypatch.setattr("rulebook.management.commands.export.files_of", lambda _: files.items())
        call_command("export", folder, verbosity=0)

    return export


def held_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


def put(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("mine")


@pytest.mark.parametrize("theirs", [(), THEIRS])
def test_an_earlier_export_is_replaced_beside_the_owners_files(export, tmp_path, theirs):
    put(tmp_path / "a", *theirs, f"{WORKROOM}/left by a power cut")
    export(tmp_path / "a", OLD)
    export(tmp_path / "a", NEW)
    export(tmp_path / "b", NEW)
    put(tmp_path / "b", *theirs)
    assert held_in(tmp_path / "a") == held_in(tmp_path / "b")
    assert (tmp_path / "a/rules/come/b.html").read_bytes() == b"new"


@pytest.mark.parametrize("earlier", [None, OLD])
@pytest.mark.parametrize("name", ["index.html", "rules/come", "SHA256SUMS.txt", WORKROOM])
def test_a_file_in_the_way_is_named_and_nothing_is_written(export, tmp_path, earlier, name):
    if earlier:
        export(tmp_path, earlier)
    put(tmp_path, name)
    before = held_in(tmp_path)
    with pytest.raises(CommandError, match=f"holds {name},"):
        export(tmp_path, NEW)
    assert held_in(tmp_path) == before


@pytest.mark.parametrize(
    ("name", "target"),
    [("index.html", "mine/a.html"), ("index.html", "no"), ("rules", "mine"), (WORKROOM, "mine")],
)
def test_nothing_is_written_through_a_link(export, tmp_path, name, target):
    export(folder := tmp_path / "export", OLD)
    (folder / "rules/gone").rename(tmp_path / "mine")
    (folder / "rules").rmdir()
    (folder / "index.html").unlink()
    (folder / name).symlink_to(tmp_path / target)
    before = held_in(tmp_path)
    with pytest.raises(CommandError, match=f"holds {name},"):
        export(folder, NEW)
    assert held_in(tmp_path) == before


def test_only_an_unchanged_file_of_ours_is_removed(export, tmp_path):
    export(folder := tmp_path / "export", OLD | {"rules/changed.html": b"old"})
    (folder / "rules/gone").rename(tmp_path / "moved")
    (folder / "rules/gone").symlink_to(tmp_path / "moved")
    put(folder, "rules/changed.html", *(listed := ("CNAME", "rules/../../outside")))
    with (folder / "SHA256SUMS.txt").open("a") as checksums:
        checksums.writelines(f"{sha256(b'mine').hexdigest()}  {name}\n" for name in listed)
    export(folder, NEW)
    for name in ("rules/changed.html", "rules/gone/a.html", *listed):
        assert (folder / name).is_file()


def test_another_folder_with_checksums_is_not_taken_for_ours(export, tmp_path):
    export(tmp_path, {"thesis.txt": b"mine"})
    with pytest.raises(CommandError, match="Nothing was written"):
        export(tmp_path, NEW)


def test_a_file_is_not_a_folder(export, tmp_path):
    (tmp_path / "a").write_text("mine")
    for folder in ("a", "a/b"):
        with pytest.raises(CommandError, match=r"(?i)not a (folder|directory)"):
            export(tmp_path / folder, NEW)
    assert held_in(tmp_path) == {"a": b"mine"}


@pytest.mark.parametrize("earlier", [None, OLD])
@pytest.mark.parametrize("deed", ["write_bytes", "replace"])
@pytest.mark.parametrize("trouble", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_wherever_it_fails_it_can_be_tried_again(export, tmp_path, earlier, deed, trouble):
    real = getattr(Path, deed)
    put(tmp_path / "right", *THEIRS)
    export(tmp_path / "right", later := dict.fromkeys(OLD, b"later"))
    for failing in range(len(NEW) + 2):  # And the list, twice.
        put(folder := tmp_path / str(failing), *THEIRS)
        if earlier:
            export(folder, earlier)
        before = held_in(folder)

        def fails_once(*args, calls=count(), failing=failing):  # noqa: B008
            if next(calls) == failing:
                raise trouble
            return real(*args)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Path, deed, fails_once)
            with pytest.raises((CommandError, KeyboardInterrupt)):
                export(folder, NEW)
        if deed == "write_bytes":  # A full disk leaves the earlier export whole.
            assert held_in(folder) == before
        export(folder, later)
        assert held_in(tmp_path / "right").items() <= held_in(folder).items()
        assert b"new" not in held_in(folder).values()
