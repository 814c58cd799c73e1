findings:
- pattern: testng.failed
  test: opens("/cart")
  message: 'java.lang.AssertionError: expected [200] but found [500]'
  file_line: 6
- pattern: testng.failed
  test: opens("/pay")
  message: 'java.lang.AssertionError: expected [200] but found [500]'
  file_line: 6
- pattern: testng.failed
  test: title
  message: 'java.lang.AssertionError: expected [false] but found [true]'
  file_line: 7
not_run: []
retried_tests: []
