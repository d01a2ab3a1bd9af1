"""What a table answers when it is touched: how a pile lies, and whether a player may call."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulebook.content.edition import Edition
from rulebook.content.narration import YOU, Names, whose
from rulebook.display.layout import Press
from rulebook.display.lines import Told, tell_with_rule
from rulebook.engine.moves import Move
from rulebook.engine.table import Cards, Table


@dataclass(frozen=True)
class Touches:
    edition: Edition
    names: Names
    shown: Table
    judged_at: Table

    @property
    def fans(self) -> list[tuple[int, str, Cards]]:
        """Each pile's place, title and cards, bottom first."""
        piles = [self.shown.centre, *(seat.pile for seat in self.shown.seats)]
        owners = ("Your" if name == YOU else whose(name) for name in self.names)
        titles = ["The centre", *(f"{owner} pile" for owner in owners)]
        return [(place, titles[place], cards) for place, cards in enumerate(piles) if cards]

    @property
    def callers(self) -> list[tuple[int, str, Iterator[tuple[str, Told, str]]]]:
        """Calls are judged only when drawn: the rules page stages every demo, and draws none."""
        return [
            (seat, f"May {'you' if name == YOU else name} call now?", self._tried(seat))
            for seat, name in enumerate(self.names, 1)
        ]

    @property
    def presses(self) -> dict[int, list[Press]]:
        presses = {seat: [Press("stand", f"#ask-{seat}", title)] for seat, title, _ in self.callers}
        for place, title, _ in self.fans:
            presses.setdefault(place, []).append(Press("slot", f"#fan-{place}", title))
        return presses

    def _tried(self, seat: int) -> Iterator[tuple[str, Told, str]]:
        """Each call's name, its verdict, and what would follow."""
        edition, game, table = self.edition, self.edition.game, self.judged_at
        for call in game.calls:
            refusal = game.refusal(table, Move(seat, call))
            verdict, *rest = (refusal,) if refusal else game.play(table, Move(seat, call))[1]
            # Said in brief, so that no card is named which the call would only uncover.
            then = edition.tell_briefly(tuple(rest), self.names)
            told = tell_with_rule(edition, verdict, self.names)
            yield edition.wording.verbs[call].label, told, then
