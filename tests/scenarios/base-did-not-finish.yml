about: >
  Row 8. A runner that shut down on the tested base did not finish the job, so the run before it is the matching run. A time-out
  there is a failure, and another one (row 13). When GitHub will not say which of the two a cancelled job was, it is unknown.
texts:
  - &refund |
    --- FAIL: TestRefund (0.00s)
        refund_test.go:31: got 12, want 15
    FAIL	example.com/shop/refund	0.004s
  - &search |
    --- FAIL: TestSearch (0.00s)
        search_test.go:31: got 12, want 15
    FAIL	example.com/shop/search	0.004s
main:
  - jobs: {refund: *refund, search: *search}
  - jobs: {refund: runner-shutdown, search: timed-out}
pr:
  jobs: {refund: *refund, search: *search}
steps:
  - expect: {jobs: {refund: upstream likely, search: new likely}}
  - change: {faults: [{route: "*/annotations", status: 403}]}
    expect: {jobs: {search: unknown}}
