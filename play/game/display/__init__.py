"""What a game’s pages show, worked out with no storage."""
