"""The maintainer's view, `report` and `backtest`. `verdict` says what counts as a failure, a gate or a flake."""
