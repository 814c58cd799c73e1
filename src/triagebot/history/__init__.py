"""What was learned from a repository's finished runs, kept in SQLite. The only database code.

`sync` brings the lists of runs, commits and pull requests up to date. Everything else is asked of an `Archive`, which
fetches what the file lacks, so a scan that stops loses nothing. `AsOf` shows it all as a Forge at a past moment.
"""
