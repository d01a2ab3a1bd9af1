"""Sheets that a keeper adds. Every one here is made up."""

from rulebook.content.library import library
from tests.support.shelf import POUNCE, shelve, shelve_pounce


def test_a_sheet_needs_no_engine(snap_folder, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    shelve_pounce(tmp_path)
    shelve(tmp_path, "Bare Sheet")
    assert list(library().sheets) == ["snap", "combination", "bare-sheet", "pounce"]
    assert not library().left_out
    pounce = library().sheets["pounce"]
    assert pounce.text == POUNCE
    assert [c.id for c in pounce.rules["pounce-2"].beside] == ["snap-5d", "snap-6a"]
    assert library().copies_of(library().editions["snap"].ways["cassell"]) == [pounce]
