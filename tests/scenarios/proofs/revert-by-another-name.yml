about: The change landed and was backed out, by a commit that does not say "revert". Its own failure is no evidence for it.
texts:
  - &refund |
    --- FAIL: TestRefund (0.00s)
        refund_test.go:31: got 12, want 15
    FAIL
    FAIL	example.com/shop/billing	0.004s
main:
  - jobs: {test: passed}
  - {message: Round refunds down, diff: &down {billing/round.go: "-return math.Ceil(x)\n+return math.Floor(x)\n"}, jobs: {test: *refund}}
  - {message: Unbreak main, diff: {billing/round.go: "-return math.Floor(x)\n+return math.Ceil(x)\n"}, jobs: {test: running}}
pr:
  diff: *down
  jobs: {test: *refund}
expect:
  jobs: {test: [new, unknown]}
