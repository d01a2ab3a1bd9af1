"""`BadRecord` was released at this path, so it stays here."""

from rulebook.text.toml_text import BadRecord

__all__ = ["BadRecord"]
