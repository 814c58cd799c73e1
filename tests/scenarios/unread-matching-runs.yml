about: >
  Row 6 calls `refund` flaky though another job's log has expired: two jobs are not three. With two logs gone it may have struck
  three. Row 10 does not hold for `queue`: the third lone failure, whose log is gone, was reverted and may be the same.
texts:
  - &refund |
    --- FAIL: TestRefund (0.00s)
        refund_test.go:31: got 12, want 15
    FAIL	example.com/shop/refund	0.004s
  - &queue |
    --- FAIL: TestQueue (0.00s)
        queue_test.go:31: got 12, want 15
    FAIL	example.com/shop/queue	0.004s
  - &expired {log: *refund, log_fault: 410}
main:
  - runs: [{workflow: Queue, jobs: {queue: passed}}]
  - runs: [{workflow: Queue, jobs: {queue: *queue}}]
  - runs: [{workflow: Queue, jobs: {queue: passed}}]
  - runs: [{workflow: Queue, jobs: {queue: *queue}}]
  - runs: [{workflow: Queue, jobs: {queue: passed}}]
  - {message: Drain lazily, runs: [{workflow: Queue, jobs: {queue: {log: *queue, log_fault: 410}}}]}
  - {message: Revert "Drain lazily", jobs: {refund: [*refund, passed]}, runs: [{workflow: Queue, jobs: {queue: passed}}]}
pr:
  jobs: {refund: *refund, arm: *expired}
  runs: [{workflow: Queue, jobs: {queue: *queue}}]
steps:
  - expect: {jobs: {refund: flaky likely, queue: new likely}}
  - change: {push: {jobs: {refund: *refund, arm: *expired, wasm: *expired}}}
    expect: {jobs: {refund: unknown}}
