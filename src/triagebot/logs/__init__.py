"""Logs as people have them, turned into numbered lines and steps."""
