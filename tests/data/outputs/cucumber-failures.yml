- pattern: cucumber.step-failed
  test: adds tax
  message: 'expected: "100"'
  file_line: 2
- pattern: cucumber.failed
  test: rates, Examples (#2)
  file_line: 13
