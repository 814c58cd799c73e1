findings:
- pattern: hspec.failed
  test: db/adds
  message: 'uncaught exception: IOException of type UserError'
  file_line: 5
not_run:
- the examples that need the failed hook
- any test suites that had not begun
