"""Sheets to add to a copy. Every word and name here is made up: no such book was printed."""

POUNCE = """\
THE GAME OF POUNCE
A made-up sheet, for tests.

1. Deal all the cards, face down, and let the youngest begin.

2. When two cards agree, cry *Pounce!* and take both heaps.

3. Whoever cries amiss pays one card to each player.

Printed nowhere, by nobody.
"""
POUNCE_TOML = """\
name = "Pounce"
transcribed_by = "A made-up typist"
notes_by = "A made-up collector"
title = "The Game of Pounce"
author = "A. Nobody"
publisher = "Made-Up Press"
place = "Nowhere"
year = 1901
beside = "snap"
way = "cassell"

[[cuts]]
id = "title"
opens = "THE GAME"
title = "Title"
set_as = "title"

[[cuts]]
id = "pounce-1"
opens = "1. Deal all the"
title = "The deal"
rule = "snap-2"

[[cuts]]
id = "pounce-2"
opens = "2. When two"
rule = ["snap-5d", "snap-6"]

[[cuts]]
id = "pounce-3"
opens = "3. Whoever"

[[cuts]]
id = "imprint"
opens = "Printed nowhere"

[clauses]
pounce-2 = ["2. When", "cry", "and take"]
"""
POUNCE_NOTES = {
    "pounce-1": "The *youngest* begins, as in many nursery games.",
    "pounce-2": "This is the whole game.\n\n[pounce-2b] A cat’s word.",
}


def shelve(data, slug="pounce", text=POUNCE, toml=None, notes=None):
    """Writes a sheet's folder. Do it before the library is first read from this data folder."""
    folder = data / "sheets" / slug
    files = {"sheet.txt": text, "sheet.toml": toml}
    files |= {f"notes/{name}.md": note for name, note in (notes or {}).items()}
    for name, content in files.items():
        if content is not None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def shelve_pounce(data):
    """With a citation, clauses and two notes, beside Snap, as the book `cassell`."""
    return shelve(data, toml=POUNCE_TOML, notes=POUNCE_NOTES)
