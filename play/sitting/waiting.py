"""When the table waits for a person, and when the browser goes on by itself."""

from play.sitting.calls import Outcome
from play.sitting.sitting import Sitting

FALSE_WAITS = 0.2  # The share of other cards that wait too, so that a wait gives nothing away.
BEAT_MS = 1000  # Turn by turn, how long a card stays if the table does not wait on it.
READ_MS = 2200  # How long a verdict stays.
LEARN_MS = 4000  # And how long when there is more to take in.


def goes_on_after(sitting: Sitting) -> int | None:
    """The ms until the browser presses for the people; or None if the table waits for them."""
    scene = sitting.at.scene
    if sitting.judged:
        if scene.first_winner and not sitting.all_out:
            return None  # To finish, or to play on for places?
        erred = any(call.outcome is Outcome.MISTAKEN for call in scene.calls)
        return LEARN_MS if erred or scene.new_rule else READ_MS
    if sitting.live and (shouts := sitting.bot_shouts()):
        return round(min(shouts).delay_ms)
    if sitting.table.turn in sitting.people:
        return None
    if sitting.live:
        return sitting.bots_now.beat_ms
    good = any(sitting.game.good_calls(sitting.table, seat) for seat in sitting.people)
    return None if good or _false_wait(sitting) else BEAT_MS


def goes_on_by(sitting: Sitting) -> str:
    """The press that the browser makes. With every place of theirs settled, it skips to the end."""
    return "finish" if sitting.all_out and sitting.table.winners else sitting.go_on


def _false_wait(sitting: Sitting) -> bool:
    game, table = sitting.game, sitting.table
    advice = (game.advice(table, seat, call) for seat in sitting.people for call in game.calls)
    could_call = any(table.faces) and any(each and not each.verdict for each in advice)
    return could_call and sitting.dice("wait").random() < FALSE_WAITS
