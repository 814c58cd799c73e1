"""Where a finding is among the repository's files, and the command that reproduces it from their root."""
