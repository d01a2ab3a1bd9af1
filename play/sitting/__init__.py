"""A sitting: its state, its options, and what a press does. No Django."""
