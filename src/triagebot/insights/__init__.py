"""The maintainer's view, `report` and `backtest`. `verdict` says what counts as a failure, a summary job or a flake."""
