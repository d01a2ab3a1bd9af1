"""What the screen of a game shows, as frozen values. Nothing here knows of HTTP."""
