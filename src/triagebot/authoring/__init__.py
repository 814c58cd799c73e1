"""Help with writing patterns: their tests, lint, drafts and backtests."""
