findings:
- pattern: ctest.test-failed
  test: ledger
not_run: []
retried_tests:
- sync
