"""Every timing of a race, in ms. How quick each level of bot is, is in bots/levels.py."""

# At any table.
PATIENT_MS = 5000  # Live, how long a patient bot leaves a person's match before it even looks.
TIE_MS = 40  # [ed.] Where a house rule allows a dead heat.
REACT_MS = 300  # Sooner than this after a match is covered, a call was meant for that match.
READ_MS = 2200  # How long a verdict stays.
LEARN_MS = 4000  # And how long when there is more to take in.
SETTLE_MS = 400  # How long going on is inert, so that a second tap never lands on the next card.

# At one screen.
BEAT_MS = 1000  # Turn by turn, how long a patient bot's card stays if there is no wait.
GOES_LAST_MS = 1500  # How long the shout of someone who must call last is held for the others.
PAIR_SETTLE_MS = 1000  # When the table waits for two, neither may hurry the other.

# At a shared table.
POLL_MS = 250  # In a game.
HEARTBEAT_MS = 3000  # How often a page's being there is written down.
AWAY_MS = 10_000  # A page that has not asked for so long has gone.
SLOWEST_LINE_MS = 2000  # There and back.
HOLD_MS = SLOWEST_LINE_MS + 1000  # The longest that a shout is held for a page that says nothing.
MOST_AHEAD_MS = 5000  # However slow a shout says it was, its hold begins this soon after it came.
QUICKEST_MS = 120  # No hand is quicker.
TURN_MS = 1000  # No turn counts as sooner, so that everyone has time to call.
BOTS_TURN_MS = 1300
LONGEST_VERDICT_MS = 3000  # Nobody can hurry one on.
PATIENCE_MS = 20_000  # Then the others may let a bot turn, even for someone who is there.
HOST_PATIENCE_MS = 60_000  # Between games. Then anyone who is ready may start the next.
