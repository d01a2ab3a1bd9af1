"""Many simulated games, summed up."""

from math import sqrt

from rulebook.content.files import Shape

NO_WINNER = ", no winner"  # Added to an ending that nobody won.
Z_95 = 1.96


class Sample(Shape):
    """Many games under one way of playing."""

    games: int
    turns: tuple[int, int, int, int, int]  # The 10th, 25th, 50th, 75th and 90th percentiles.
    median_range: tuple[int, int]  # 95% confidence.
    endings: dict[str, int]
    first_games: list[tuple[int, int, str]]  # Moves, turns and ending, for a test to play again.

    @property
    def median(self) -> int:
        return self.turns[2]

    def share(self, ending: str) -> float:
        return self.endings.get(ending, 0) / self.games

    def share_range(self, ending: str) -> tuple[float, float]:
        """Wilson's 95% interval, which holds up near 0 and 1."""
        p, k = self.share(ending), Z_95**2 / self.games
        spread = sqrt(k * p * (1 - p) + k * k / 4)
        return max(0, (p + k / 2 - spread) / (1 + k)), min(1, (p + k / 2 + spread) / (1 + k))
