about: A skipped step that tests something is work that did not run, whatever word its name begins with.
texts:
  - &refund |
    --- FAIL: TestRefund (0.00s)
        refund_test.go:31: got 12, want 15
    FAIL
    FAIL	example.com/shop/billing	0.004s
main:
  - jobs: {test: {result: passed, then: &later [Upload coverage, Post deploy smoke test]}}
  - jobs: {test: &failed {log: *refund, then: *later}}
pr:
  jobs: {test: *failed}
expect:
  status: undecided
  jobs: {test: upstream}
