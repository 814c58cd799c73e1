findings:
- pattern: go.json-test-failed
  test: example.com/shop/auth.TestHandler/created_order
  message: Code(1) = 202, want 201
  file_line: 4
- pattern: go.json-test-failed
  test: example.com/shop/auth.TestHandler
retried_tests: []
