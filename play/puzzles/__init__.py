"""Sets of puzzles: asking them and marking them. `studies` finds them."""
