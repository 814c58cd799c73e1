name: CI

on:
  push:
    branches: [main] # `gate` compares with these runs, so do not cancel them
  pull_request:
  merge_group:

permissions:
  actions: read # the base's runs and logs
  contents: read # commits and settings
  issues: read # quarantines in issues
  pull-requests: read # the diff

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: ${{ github.event_name != 'push' }}
      matrix:
        python: ["3.11", "3.12"]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: pip install -e . pytest
      - id: triagebot
        uses: OWNER/REPO@REF
        with:
          install-only: true
      - name: Test
        env:
          TRIAGEBOT: ${{ steps.triagebot.outputs.command }}
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          "$TRIAGEBOT" gate --upstream --wait 10 -- pytest
      - name: Upload coverage
        run: ./ci/upload-coverage
