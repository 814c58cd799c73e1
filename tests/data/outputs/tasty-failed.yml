findings:
- pattern: tasty.failed
  test: adds tax
  message: 'expected: 100'
  file_line: 5
not_run:
- any test suites that had not begun
