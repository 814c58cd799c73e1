about: >
  `both` fails one test as the tested base does, where that was fixed, and another as the newest base run does. It is only as
  excused as the second, and not fixed. The gate takes the weaker of two excuses. A test that failed beside a compile error
  does not make up for the step that never ran.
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
  - &vat |
    src/price.c:18:12: error: 'vat_rate' undeclared (first use in this function)
  - &mixed {log: *stock, then: [{step: Build, log: *vat}, Package]}
main:
  - id: tested
    jobs: {both: *refund, queue: *queue, mixed: *mixed}
  - jobs: {both: passed}
  - jobs: {both: *search}
pr:
  tested: tested
  jobs:
    queue: *queue
    both: {log: *refund, then: [{step: Search, log: *search}]}
    mixed: *mixed
    gate: {needs: [queue, both, mixed], checkout: false}
expect:
  status: undecided
  jobs: {both: {is: upstream likely, fixed_upstream: false}, queue: upstream confirmed, gate: upstream likely}
