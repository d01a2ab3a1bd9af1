"""What the pages of a game show, worked out with no storage."""
