"""Play a scenario against a command, and judge what it did. The fake does not need this."""
