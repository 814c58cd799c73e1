about: >
  pytorch/test-infra#5537 and #4799. The change landed, broke the base and was reverted, and is now offered again on top of the revert,
  whose own run has not finished. The only base run with the failure holds this very change, so it is no evidence.
texts:
  - &refund |
    --- FAIL: TestRefund (0.00s)
        refund_test.go:31: got 12, want 15
    FAIL	example.com/shop/billing	0.004s
main:
  - jobs: {test: passed}
  - {message: Round refunds down, diff: {billing/round.go: "-return math.Ceil(x)\n+return math.Floor(x)\n"}, jobs: {test: *refund}}
  - {message: 'Revert "Round refunds down"', diff: {billing/round.go: "-return math.Floor(x)\n+return math.Ceil(x)\n"}, jobs: {test: running}}
pr:
  title: 'Reland "Round refunds down"'
  diff: {billing/round.go: "-return math.Ceil(x)\n+return math.Floor(x)\n"}
  jobs: {test: *refund}
expect:
  status: [new, undecided]
  jobs: {test: [new, unknown]}
