findings:
- pattern: gotestsum.test-failed
  test: auth.TestHandler/created_order
  message: Code(1) = 202, want 201
  file_line: 4
- pattern: gotestsum.test-failed
  test: billing.TestHandler/created_order
  message: Code(1) = 202, want 201
  file_line: 4
not_run: []
retried_tests:
- flaky.TestSync
