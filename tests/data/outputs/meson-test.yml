- pattern: meson.test-failed
  test: ledger
  message: exit status 1
