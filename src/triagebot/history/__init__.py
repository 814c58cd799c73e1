"""What was learned from a repository's finished runs, kept in SQLite. The only database code."""
