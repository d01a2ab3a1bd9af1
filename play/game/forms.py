"""The forms that set up a game."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from play.bots.levels import LEVELS
from play.game.display.cast import who_plays
from play.sitting.options import BY_TURNS, PACES, Options
from rulebook.content.edition import Edition, Reading
from rulebook.content.figures import figures
from rulebook.content.narration import counted
from rulebook.display.printed_rules import own_rules
from rulebook.engine.address import query_of

MOST_SEED = 2**63 - 1
SECONDS_A_PRESS = 2  # Our guess, over the presses that the visitor and the browser make.


def _choice(label: str, choices: Mapping[Any, str], **kwargs: Any) -> forms.ChoiceField:
    error = f"Choose one of these: {', '.join(str(value) for value in choices)}."
    return forms.ChoiceField(
        label=label, choices=choices, error_messages={"invalid_choice": error}, **kwargs
    )


def _number(label: str, least: int, most: int, **kwargs: Any) -> forms.IntegerField:
    error = f"Give a whole number from {least} to {most:,}."
    errors = dict.fromkeys(("invalid", "min_value", "max_value"), error)
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, error_messages=errors, **kwargs
    )


class SetUpForm(forms.Form):
    """Always bound: whatever is not given takes its default."""

    TABLE_FIELDS: tuple[str, ...] = ("bots", "faces", "cards", "hints", "wait", "seed")

    def __init__(self, edition: Edition, given: Mapping[str, Any]) -> None:
        sizes = edition.about.table
        self.edition = edition
        defaults = {"people": "1", "cards": sizes.cards, "level": "gentle", "pace": BY_TURNS}
        defaults |= {"hints": "auto", "wait": "needed"}
        defaults |= {name: values[0] for name, values in edition.game.switches.items()}
        packs = edition.game.packs
        defaults |= {"faces": next(iter(packs))} if packs else {}
        way = edition.ways.get(given.get("way") or "")
        asked = {name: given.get(name) for name in (*defaults, "bots", "seed", "way")}
        # From here on a way is only its values. One that we do not have is kept, to be named.
        implied = way.settings if way else {}
        asked |= {"way": ""} if way else {}
        typed = {name: (value or implied.get(name, ""))[:100] for name, value in asked.items()}
        data = {name: value or defaults.get(name) for name, value in typed.items()}
        people = 2 if data["people"] == "2" else 1
        fewest = edition.game.fewest_seats - people
        self.usual_bots = fewest if people == 2 else sizes.players - 1
        usual = defaults | {"bots": self.usual_bots}
        # What a link to these settings must say.
        self.unusual = {n: v for n, v in typed.items() if v and v != str(usual.get(n, ""))}
        super().__init__(
            data, auto_id=f"{edition.slug}-%s", label_suffix="", use_required_attribute=False
        )
        self.fields.update(
            people=_choice("Who plays", {"1": "Just me", "2": "Two of us"}),
            pace=_choice("Pace", PACES),
            level=_choice("Bots’ level", {name: name.title() for name in LEVELS}),
            bots=self.bots_field(fewest, sizes.most_players - people),
            cards=_choice(
                "How many cards", {size: f"{size} cards" for size in (*sizes.packs, *sizes.larger)}
            ),
            wait=_choice(
                "Wait for me", {"needed": "When I may want to call", "always": "On every card"}
            ),
            hints=_choice("Hints", {"auto": "On at gentle only", "on": "On", "off": "Off"}),
            way=forms.CharField(label="Way", required=False),
            seed=_number(
                "Deal number (optional)", 0, MOST_SEED, required=False, widget=forms.TextInput
            ),
        )
        self.fields["bots"].widget.attrs["placeholder"] = "The usual number"
        if packs:
            self.fields["faces"] = _choice(
                "Pack", {name: edition.about.faces[name] for name in packs}
            )
        for name, reading in edition.switches.items():
            ways = {side.value: side.label for side in reading.sides}
            self.fields[name] = _choice(reading.question, ways)

    def bots_field(self, fewest: int, most: int) -> forms.IntegerField:
        return _number("Bots", fewest, most, required=False)

    @property
    def chief_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("people", "pace", "level")]

    @property
    def table_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.TABLE_FIELDS if name in self.fields]

    @property
    def reading_fields(self) -> list[tuple[forms.BoundField, Reading]]:
        return [(self[name], reading) for name, reading in self.edition.switches.items()]

    @property
    def with_friends(self) -> str:
        """A query for the same cards and rules, whoever plays."""
        own = ("people", "bots", "pace", "wait")
        shared = [(name, value) for name, value in self.unusual.items() if name not in own]
        return query_of([("game", self.edition.slug), *shared])

    def clean_way(self) -> str:
        if way := self.cleaned_data["way"]:
            known = f" Choose one of these: {', '.join(self.edition.ways)}."
            raise forms.ValidationError(
                f"We have no way called “{way}”.{known if self.edition.ways else ''}"
            )
        return ""

    def clean(self) -> None:
        size, faces = int(self.cleaned_data.get("cards", 0)), self.cleaned_data.get("faces", "")
        if (most := len(self.edition.game.pack_of(size, faces))) < size:
            self.add_error("cards", f"That pack has only {most} cards.")

    def options(self) -> Options:
        chosen = self.cleaned_data
        hints, seed = chosen["hints"], chosen["seed"]
        bots = self.usual_bots if chosen["bots"] is None else chosen["bots"]
        return Options(
            bots=bots,
            people=(1, (bots + 2) // 2 + 1) if chosen["people"] == "2" else (1,),  # Opposite.
            wait_always=chosen["wait"] == "always",
            cards=int(chosen["cards"]),
            level=chosen["level"],
            pace=chosen["pace"],
            hints=hints == "on" or (hints == "auto" and chosen["level"] == "gentle"),
            auto_hints=hints == "auto",
            faces=chosen.get("faces", ""),
            readings=self.edition.game.choosing(
                {name: chosen[name] for name in self.edition.switches}
            ),
            seed=secrets.randbelow(MOST_SEED) if seed is None else seed,
            dealt=True,
            shared=seed is not None,
        )

    def summary(self) -> list[str]:
        """The choice in words, and roughly how long it will take."""
        if not self.is_valid():
            return [f"{self[name].label}: {errors[0]}" for name, errors in self.errors.items()]
        chosen = self.options()
        who = who_plays(chosen, chosen.bots + len(chosen.people))
        line = f"{who}, {chosen.cards} cards, {PACES[chosen.pace].lower()}."
        changed = own_rules(self.edition, chosen.readings, chosen.faces)
        key = f"{chosen.level} {chosen.bots + 1} {chosen.cards}"
        if chosen.alone and (presses := figures(self.edition).presses.get(key)):
            line += f" About {counted(max(1, round(presses * SECONDS_A_PRESS / 60)), 'minute')}"
            line += " with our rules; yours may change that." if changed else "."
        if chosen.shared:
            changed.append(f"This is shared deal {chosen.seed}.")
        return [line, *changed]


class TakeOverForm(SetUpForm):
    """The table is already laid, so its size and readings are not asked for."""

    SETTINGS = ("level", "pace", "hints", "wait", "seed")
    TABLE_FIELDS = ("hints", "wait")

    def __init__(
        self, edition: Edition, given: Mapping[str, Any], seats: Mapping[int, str], usual: int
    ) -> None:
        super().__init__(edition, {name: given.get(name) for name in self.SETTINGS})
        seat = given.get("seat") or (usual if usual in seats else min(seats, default=""))
        self.data = {**self.data, "seat": seat}
        self.fields["seat"] = _choice("Whose cards will you take?", seats)
        self.fields["seat"].error_messages["invalid_choice"] = "Choose a seat that has cards."

    @property
    def chief_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("seat", "pace", "level")]

    @property
    def reading_fields(self) -> list[tuple[forms.BoundField, Reading]]:
        return []

    def options(self) -> Options:
        return replace(super().options(), people=(int(self.cleaned_data["seat"]),))
