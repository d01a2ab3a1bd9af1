"""The name that a guest gives."""

from typing import Any

from django import forms

from rulebook.text.names import LONGEST_NAME, letters_of, tidy_name

MOST_LETTERS = 12


class NameField(forms.CharField):
    """It has no `maxlength`, by which a browser would cut a name short without a word."""

    def __init__(self) -> None:
        box = forms.TextInput({"dir": "auto"})
        label = f"Your name (optional, up to {MOST_LETTERS} letters)"
        super().__init__(label=label, required=False, widget=box)

    def to_python(self, value: Any) -> str:
        name = tidy_name(str(value or ""))
        if len(letters_of(name)) > MOST_LETTERS:
            raise forms.ValidationError(f"A name can have at most {MOST_LETTERS} letters.")
        if len(f"{name} 2") > LONGEST_NAME:  # A second guest of the same name is numbered.
            raise forms.ValidationError("That name has too many emoji or accents. Leave some out.")
        return name
