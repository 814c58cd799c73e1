- pattern: julia.test-failed
  test: adds tax
  message: 'Expression: total == 100'
  file_line: 5
- pattern: julia.test-failed
  test: rates
  message: 'Expression: rate() == 1'
  file_line: 11
