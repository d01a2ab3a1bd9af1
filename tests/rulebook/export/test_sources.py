"""What `source/` takes from a keeper's folders. The sheets here are made up."""

from PIL import Image

from rulebook.export.sources import sources
from tests.support.shelf import POUNCE, POUNCE_NOTES, POUNCE_TOML, shelve, shelve_pounce


def test_an_added_sheet_brings_its_files_unchanged_and_nothing_else(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    folder = shelve_pounce(tmp_path)
    shelve(tmp_path, "broken", text="")
    (folder / "sheet.txt").write_bytes(saved := POUNCE.encode("utf-16"))
    (folder / "notes/pounce-2.md").rename(folder / "notes/Pounce-2.md.txt")
    for name in (".DS_Store", "what I paid.txt", "notes/._pounce-1.md", "notes/draft.md"):
        (folder / name).write_text("not for readers")
    (scans := tmp_path / "scans/pounce").mkdir(parents=True)
    Image.new("L", (8, 8)).save(scans / "front.png")
    (scans / "scans.toml").write_text('credit = "Made up"\norder = ["front.png"]')
    added = {name: held for name, held in sources() if name.startswith("sheets/")}
    assert added.pop("sheets/pounce/scans/front.png").startswith(b"\x89PNG")
    assert b"Made up" in added.pop("sheets/pounce/scans/scans.toml")
    assert added == {
        "sheets/pounce/sheet.txt": saved,
        "sheets/pounce/sheet.toml": POUNCE_TOML.encode(),
        **{f"sheets/pounce/notes/{key}.md": note.encode() for key, note in POUNCE_NOTES.items()},
    }


def test_litter_among_our_own_files_stays_behind(snap_folder):
    for name in ("._sheet.txt", "notes/._snap-5.md", "demos/._a.toml", "ways/._a.toml"):
        (snap_folder / name).write_text("litter")
    names = dict(sources()).keys()
    assert "games/snap/notes/snap-5.md" in names
    assert not [name for name in names if "/._" in name]
