"""Text as people really save and type it. It knows no game."""
