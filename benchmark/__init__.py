"""`python3 dev.py benchmark`. docs/speed.md has the method and the figures."""
