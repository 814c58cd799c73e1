about: The test has flaked with other values. That is no excuse, but the comment says it.
texts:
  - &refund |
    --- FAIL: TestRefund (0.00s)
        refund_test.go:31: got 12, want 15
    FAIL
    FAIL	example.com/shop/billing	0.004s
main:
  - jobs: {test: [*refund, passed]}
  - jobs: {test: [*refund, passed]}
  - jobs: {test: passed}
pr:
  jobs: {test: "--- FAIL: TestRefund (0.00s)\n    refund_test.go:31: got 0, want 15\nFAIL\nFAIL\texample.com/shop/billing\t0.004s\n"}
run: post
expect:
  jobs: {test: unknown}
  comment: {has: [flaked 2 times]}
