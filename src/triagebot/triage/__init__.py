"""The sequence: judge, fetch what is wanted, and judge again."""
