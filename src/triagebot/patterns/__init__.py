"""The pattern language: reading it, and matching it fast."""
