findings:
- pattern: gtest.test-failed
  test: Cart.Total
  message: 'Expected equality of these values:'
  file_line: 2
- pattern: gtest.test-failed
  test: All/Rate.IsKnown/1
  message: 'Expected: (GetParam()) < (20), actual: 25 vs 20'
  file_line: 5
not_run: []
retried_tests: []
