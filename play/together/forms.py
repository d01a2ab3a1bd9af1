"""Opening a table, and giving a name."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from play.game.forms import SetUpForm
from play.sitting.options import LIVE, Options
from play.together.name_field import NameField
from rulebook.content.edition import Edition


class SitForm(forms.Form):
    name = NameField()


class TableForm(SetUpForm):
    """It is always live, and who plays is whoever comes."""

    SOLO = False
    FOLDED = "bots, cards, rules"
    FOLDED_CHOICES = ()
    TABLE_FIELDS = ("bots", "faces", "cards", "hints", "seed")

    def __init__(self, edition: Edition, given: Mapping[str, Any]) -> None:
        left_out = ("people", "pace", "wait")
        super().__init__(edition, {name: given.get(name) for name in given if name not in left_out})
        self.data = {**self.data, "name": given.get("name")}
        self.fields["name"] = NameField()
        self.fields["bots"] = self.bots_field(0, edition.about.table.most_players - 2)
        self.fields["bots"].widget.attrs["placeholder"] = "Only if the game needs them"

    @property
    def settings(self) -> dict[str, str]:
        return {name: str(value) for name, value in self.data.items() if value and name != "name"}

    def options_for(self, people: int) -> Options:
        """Bots take the seats that were asked for, or that the game needs, while there is room."""
        fewest, most = self.edition.game.fewest_seats, self.edition.about.table.most_players
        seats = max(fewest, min(people + (self.cleaned_data["bots"] or 0), most))
        everyone = tuple(range(1, people + 1))
        return replace(self.options(), people=everyone, bots=seats - people, pace=LIVE)
