"""The workbench: changing a table, and letting bots play on from it. No Django."""
