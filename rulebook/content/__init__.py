"""Loading the files that an editor can change, and putting events into words."""
