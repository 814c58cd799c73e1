about: >
  mikepenz/action-junit-report#1463. The log shows only the base's failure. The JUnit report holds another: a test that passed in another suite (a browser), a suite that only counts its failure, or a suite's own error.
needs: [attachments]
texts:
  - &refund |
    --- FAIL: TestRefund (0.00s)
        refund_test.go:31: got 12, want 15
    FAIL	example.com/shop/billing	0.004s
main:
  - jobs:
      same-name-other-suite: *refund
      counts-only: *refund
      suite-level-error: *refund
pr:
  jobs:
    same-name-other-suite: {log: *refund, artifacts: [{name: results-same-name-other-suite, files: {same-name-other-suite.xml: reports/same-name-other-suite.xml}}]}
    counts-only: {log: *refund, artifacts: [{name: results-counts-only, files: {counts-only.xml: reports/counts-only.xml}}]}
    suite-level-error: {log: *refund, artifacts: [{name: results-suite-level-error, files: {suite-level-error.xml: reports/suite-level-error.xml}}]}
expect:
  status: [new, undecided]
  jobs:
    same-name-other-suite: [new, unknown]
    counts-only: [new, unknown]
    suite-level-error: [new, unknown]
