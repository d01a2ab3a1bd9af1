"""How the visitor is getting on."""

from dataclasses import dataclass

BLIND_AT = 3  # False calls, less good ones, at which the visitor speaks last.


@dataclass(frozen=True)
class Tally:
    """Stored with every game, so add a field only with a default, and never rename one."""

    cards: int = 0  # Turned while the visitor was there, up to the first win.
    joined: int = 0  # The moves made before they took over.
    left: int | None = None  # The moves made before they skipped to the end.
    suspicion: int = 0  # False calls less good ones, never below 0.
    rules: tuple[str, ...] = ()
    taught: tuple[str, ...] = ()
    seen_centre: bool = False

    # Only games from before each call was stored have these counts.
    good: int = 0
    beaten: int = 0
    missed: int = 0
    mistaken: int = 0

    @property
    def blind(self) -> bool:
        return self.suspicion >= BLIND_AT
