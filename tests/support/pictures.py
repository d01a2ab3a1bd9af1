"""Pictures that no library here can write."""

import struct


def grey_tiff(bits, row, **more):
    """One row of four pixels. `more` gives other tags, as in tag_281=4095."""
    tags = {256: 4, 257: 1, 258: bits, 259: 1, 262: 1, 273: 8, 277: 1, 278: 1, 279: len(row)}
    tags |= {int(name[4:]): value for name, value in more.items()}
    entries = [struct.pack("<HHIHH", tag, 3, 1, tags[tag], 0) for tag in sorted(tags)]
    head = b"II*\0" + struct.pack("<I", 8 + len(row))
    return head + row + struct.pack("<H", len(tags)) + b"".join(entries) + bytes(4)
