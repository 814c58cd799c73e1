about: >
  Each of these is one log short of a verdict: half of its own (`own`), half of the base's (`base`), the base's passing one
  (`fetch`), or, for a test that flaked elsewhere, its earlier attempt's (`again`), another job's in its run (`beside`) or two
  in other runs (`apart`).
texts:
  - &refund |
    --- FAIL: TestRefund (0.00s)
        refund_test.go:31: got 12, want 15
    FAIL	example.com/shop/refund	0.004s
  - &search |
    --- FAIL: TestSearch (0.00s)
        search_test.go:31: got 12, want 15
    FAIL	example.com/shop/search	0.004s
  - &queue |
    --- FAIL: TestQueue (0.00s)
        queue_test.go:31: got 12, want 15
    FAIL	example.com/shop/queue	0.004s
  - &stock |
    --- FAIL: TestStock (0.00s)
        stock_test.go:31: got 12, want 15
    FAIL	example.com/shop/stock	0.004s
  - &network |
    curl: (6) Could not resolve host: downloads.example.com
main:
  - jobs: {base: {log: *stock, log_fault: cut, filler: 30000}, own: passed, fetch: {result: passed, log_fault: 410}}
others:
  - runs: [{workflow: Again, jobs: {again: [*queue, passed], beside: [*search, passed], apart: [*refund, passed]}}]
pr:
  jobs: {base: *stock, fetch: *network}
  runs:
    - {workflow: Again, jobs: {again: [{log: *queue, log_fault: 410}, *queue]}}
    - {workflow: Beside, jobs: {beside: *search, own: {log: *search, log_fault: cut}}}
steps:
  - expect: {jobs: {base: unknown, fetch: unknown, again: unknown, beside: unknown}}
  - change:
      push:
        jobs: {own: {log_fault: cut, filler: 30000}, other: {log_fault: 410}}
        runs: [{workflow: Again, jobs: {apart: *refund}}]
    expect: {jobs: {own: unknown, apart: unknown}}
