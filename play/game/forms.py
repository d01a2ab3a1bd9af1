"""The forms that set up a game."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms

from play.bots.levels import GENTLE, LEVELS, Level, Seating
from play.game.display.cast import names_for, who_plays
from play.sitting.options import BY_TURNS, PACES, Options
from rulebook.content.edition import Edition, Reading
from rulebook.content.figures import figures
from rulebook.content.narration import counted
from rulebook.content.ruleset import FACES, labels_of
from rulebook.engine.address import query_of
from rulebook.views.forms import RulesetForm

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


class SetUpForm(RulesetForm):
    """Always bound: whatever is not given takes its default."""

    SOLO = True  # The opponent sits at the table, and can be beaten for a star.
    FOLDED = "two players, live, cards, rules"
    FOLDED_CHOICES: tuple[str, ...] = ("people", "pace")
    TABLE_FIELDS: tuple[str, ...] = ("bots", "faces", "cards", "hints", "wait", "seed")

    def __init__(
        self, edition: Edition, given: Mapping[str, Any], offered: str = GENTLE.name
    ) -> None:
        """`offered` is the opponent if none is given. A deal number is the same game for all."""
        sizes = edition.about.table
        super().__init__(
            edition,
            given,
            auto_id=f"{edition.slug}-%s",
            label_suffix="",
            use_required_attribute=False,
        )
        level = GENTLE.name if given.get("seed") else offered
        defaults = {"people": "1", "cards": sizes.cards, "level": level, "pace": BY_TURNS}
        defaults |= {"hints": "auto", "wait": "needed"}
        typed = {name: given[name][:100] for name in (*defaults, "bots", "seed") if given.get(name)}
        self.data = {**self.data, **defaults, **typed}
        people = 2 if typed.get("people") == "2" else 1
        fewest = edition.game.fewest_seats - people
        self.opponent = LEVELS.get(self.data["level"], GENTLE)
        self.brings_table = self.SOLO and people == 1 and "seed" not in typed
        own = self.opponent.seating(edition.slug) if self.brings_table else Seating()
        self.usual_bots = fewest if people == 2 else sizes.players - 1 + own.more_bots
        usual = defaults | {"bots": self.usual_bots}
        # What a link to these settings must say.
        self.unusual = {n: v for n, v in typed.items() if v != str(usual.get(n, ""))}
        self.unusual |= self.ruleset.fields
        if FACES in self.fields:
            self._offer_packs(bool(given.get(FACES)), own.faces)
        self.fields.update(
            people=_choice("Who plays", {"1": "Just me", "2": "Two of us"}),
            pace=_choice("Pace", PACES),
            level=_choice(
                "Your opponent" if self.SOLO else "The bots play like",
                {name: each.who for name, each in LEVELS.items()},
            ),
            bots=self.bots_field(fewest, sizes.most_players - people),
            cards=_choice(
                "How many cards", {size: f"{size} cards" for size in (*sizes.packs, *sizes.larger)}
            ),
            wait=_choice(
                "Wait for me", {"needed": "When I may want to call", "always": "On every card"}
            ),
            hints=_choice(
                "Hints", {"auto": f"Only against {GENTLE.who}", "on": "On", "off": "Off"}
            ),
            seed=_number(
                "Deal number (optional)", 0, MOST_SEED, required=False, widget=forms.TextInput
            ),
        )
        self.fields["bots"].widget.attrs["placeholder"] = "The usual number"

    def _offer_packs(self, chosen: bool, brought: str) -> None:
        """The opponent's pack is dealt, unless the visitor or a book's way has named one."""
        packs = {"": "The usual pack", **labels_of(self.edition, FACES)}
        self.fields[FACES] = forms.ChoiceField(label="Pack", choices=packs, required=False)
        if not (chosen or self.ruleset.book):
            self.data = {**self.data, FACES: ""}
            self.ruleset = self.ruleset.but(FACES, brought)
        elif brought:
            self.unusual[FACES] = self.ruleset.faces

    def bots_field(self, fewest: int, most: int) -> forms.IntegerField:
        return _number("Bots", fewest, most, required=False)

    @property
    def opponents(self) -> list[tuple[Level, str]]:
        """From the foot up, and then the even match; each with their habit at this table."""
        game = self.edition.slug if self.brings_table else ""
        return [(level, level.seating(game).habit) for level in LEVELS.values()]

    @property
    def folded_choices(self) -> list[forms.BoundField]:
        return [self[name] for name in self.FOLDED_CHOICES]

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

    def for_game(self, slug: str) -> str:
        """A query for another game, with every choice that means the same there."""
        alike = ("people", "level", "pace", "wait", "hints", "seed")
        return query_of([("game", slug), *((n, v) for n, v in self.unusual.items() if n in alike)])

    def clean(self) -> None:
        super().clean()
        size = int(self.cleaned_data.get("cards", 0))
        if (most := len(self.edition.game.pack_of(size, self.ruleset.faces))) < size:
            self.add_error("cards", f"That pack has only {most} cards.")

    def options(self) -> Options:
        chosen = self.cleaned_data
        hints, seed = chosen["hints"], chosen["seed"]
        bots = self.usual_bots if chosen["bots"] is None else chosen["bots"]
        people = (1, (bots + 2) // 2 + 1) if chosen["people"] == "2" else (1,)  # Opposite.
        return Options(
            bots=bots,
            people=people,
            names=names_for(bots + len(people), people, self.opponent.who),
            wait_always=chosen["wait"] == "always",
            cards=int(chosen["cards"]),
            level=chosen["level"],
            pace=chosen["pace"],
            hints=hints == "on" or (hints == "auto" and self.opponent == GENTLE),
            auto_hints=hints == "auto",
            faces=self.ruleset.faces,
            readings=self.ruleset.readings,
            seed=secrets.randbelow(MOST_SEED) if seed is None else seed,
            dealt=True,
            shared=seed is not None,
        )

    def summary(self) -> list[str]:
        """The choice in words, and roughly how long it will take."""
        if not self.is_valid():
            return [f"{self[name].label}: {errors[0]}" for name, errors in self.errors.items()]
        chosen = self.options()
        who = who_plays(chosen, len(chosen.names))
        line = f"{who}, {chosen.cards} cards, {PACES[chosen.pace].lower()}."
        changed = self.ruleset.in_words
        key = f"{chosen.level} {chosen.bots + 1} {chosen.cards}"
        if chosen.alone and (presses := figures(self.edition).presses.get(key)):
            line += f" About {counted(max(1, round(presses * SECONDS_A_PRESS / 60)), 'minute')}"
            line += " with our rules; yours may change that." if self.ruleset.changes else "."
        if chosen.shared:
            changed.append(f"This is shared deal {chosen.seed}.")
        return [line, *changed]


class TakeOverForm(SetUpForm):
    """The table is already laid, so its size and readings are not asked for."""

    SETTINGS = ("level", "pace", "hints", "wait", "seed")
    SOLO = False
    FOLDED = "bots, pace, hints"
    FOLDED_CHOICES = ("pace",)
    TABLE_FIELDS = ("hints", "wait")

    def __init__(
        self, edition: Edition, given: Mapping[str, Any], seats: Mapping[int, str], usual: int
    ) -> None:
        super().__init__(edition, {name: given.get(name) for name in self.SETTINGS})
        seat = given.get("seat") or (usual if usual in seats else min(seats, default=""))
        self.data = {**self.data, "seat": seat}
        self.fields["seat"] = _choice("Whose cards will you take?", seats)
        self.fields["seat"].error_messages["invalid_choice"] = "Choose a seat that has cards."

    def options(self) -> Options:
        return replace(super().options(), people=(int(self.cleaned_data["seat"]),))
