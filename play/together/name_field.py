"""The name that a guest gives."""

import unicodedata
from typing import Any

from django import forms

LONGEST_NAME = 12
JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # Some scripts and emoji need them.


class NameField(forms.CharField):
    def __init__(self) -> None:
        error = f"A name can have at most {LONGEST_NAME} letters."
        super().__init__(
            label="Your name (optional)",
            max_length=LONGEST_NAME,
            required=False,
            error_messages={"max_length": error},
        )

    def to_python(self, value: Any) -> str:
        """Without control characters, or marks that would turn the words round it backwards."""
        text = unicodedata.normalize("NFC", str(value or "")[:200])
        text = "".join(c for c in text if c.isprintable() or c.isspace() or c in JOINERS)
        return " ".join(text.split()).strip(f" {JOINERS}")
