"""The maintainer's view: `report` and `backtest`.

`sync` brings the history's lists of runs, commits and pull requests up to date. Everything else is asked of an
`Archive`, which answers from the history and fetches what that lacks, so a scan that stops loses nothing.
"""
