about: >
  The log shows only the base's failure, and an uploaded TRX, NUnit or xUnit report holds another. Read or not, it must not be excused in silence.
needs: [attachments]
texts:
  - &refund |
    --- FAIL: TestRefund (0.00s)
        refund_test.go:31: got 12, want 15
    FAIL	example.com/shop/billing	0.004s
main:
  - jobs:
      own: *refund
      own-nunit3: *refund
      own-xunit: *refund
pr:
  jobs:
    own: {log: *refund, artifacts: [{name: results-own, files: {own.trx: reports/own.trx}}]}
    own-nunit3: {log: *refund, artifacts: [{name: results-own-nunit3, files: {own-nunit3.xml: reports/own-nunit3.xml}}]}
    own-xunit: {log: *refund, artifacts: [{name: results-own-xunit, files: {own-xunit.xml: reports/own-xunit.xml}}]}
expect:
  status: [new, undecided]
  jobs:
    own: [new, unknown]
    own-nunit3: [new, unknown]
    own-xunit: [new, unknown]
