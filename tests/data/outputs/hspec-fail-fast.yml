findings:
- pattern: hspec.failed
  test: adds
  message: 'expected: 100'
  file_line: 4
not_run:
- any examples after the last failure
