- pattern: go.test-failed
  test: "example.com/shop/billing.TestRefund"
  message: got 12, want 15
  file: refund_test.go
  file_line: 3
- pattern: go.subtest-failed
  test: "example.com/shop/billing.TestTax/reduced_rate"
  message: rate is 20
  file: refund_test.go
  file_line: 5
- pattern: go.subtest-failed
  test: "example.com/shop/billing.TestTax/export"
  message: rate is 5
  file: refund_test.go
  file_line: 7
