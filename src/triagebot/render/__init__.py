"""A report as text. Every renderer returns a string."""
