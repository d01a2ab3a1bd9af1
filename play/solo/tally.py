"""How the visitor is getting on."""

from dataclasses import dataclass, replace

from rulebook.engine.moves import Event, Verdict

BLIND_AT = 3  # False calls, less good ones, at which the visitor speaks last.


@dataclass(frozen=True)
class Tally:
    """Stored with every game, so add a field only with a default, and never rename one."""

    cards: int = 0
    good: int = 0
    beaten: int = 0
    missed: int = 0
    mistaken: int = 0
    suspicion: int = 0  # False calls less good ones, never below 0.
    rules: tuple[str, ...] = ()
    taught: tuple[str, ...] = ()
    seen_centre: bool = False

    @property
    def blind(self) -> bool:
        return self.suspicion >= BLIND_AT

    def after_call(self, judged: Event, stood: bool) -> "Tally":
        """`judged` is the verdict on the cards that the visitor saw."""
        if judged.false_call:
            return replace(self, mistaken=self.mistaken + 1, suspicion=self.suspicion + 1)
        if judged.verdict is not Verdict.GOOD:
            return self
        return replace(
            self,
            good=self.good + stood,
            beaten=self.beaten + (not stood),
            suspicion=max(0, self.suspicion - 1),
        )
