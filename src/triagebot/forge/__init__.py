"""Where pull requests, runs and logs come from."""
