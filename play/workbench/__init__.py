"""Laying any table, trying moves on it, and bringing a record."""
