findings:
- pattern: go.subtest-failed
  test: example.com/shop/auth.TestHandler/created_order
  message: Code(1) = 202, want 201
  file_line: 4
- pattern: go.subtest-failed
  test: example.com/shop/billing.TestHandler/created_order
  message: Code(1) = 202, want 201
  file_line: 4
- pattern: go.test-failed
  test: example.com/shop/flaky.TestSync
  message: only 91 of 100
  file_line: 3
not_run: []
retried_tests: []
