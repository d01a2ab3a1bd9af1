"""How long each thing is kept. storage/clearing.py deletes it afterwards."""

from datetime import timedelta

GAME_LIFE = timedelta(days=365)  # Since it was last saved.
UPLOAD_LIFE = timedelta(days=7)
CLASS_LIFE = timedelta(days=30)  # Since it was opened.
TABLE_LIFE = timedelta(days=14)  # Since anyone was at it.
