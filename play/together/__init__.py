"""A shared table: people at separate screens. It adds no rule of play."""
