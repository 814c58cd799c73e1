about: >
  Row 10 asks only for the signature: it may have flaked in another workflow, for a pull request or on the base, or in a job that
  failed again later. And another author's run shows a failure as soon as its job has ended.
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
main:
  - age: 2d
    jobs: {refund: passed, search: passed, queue: passed, stock: passed}
    runs: [{workflow: Arm, jobs: {arm: [*search, passed]}}]
others:
  - runs: [{workflow: Arm, jobs: {arm: [*refund, passed]}}]
  - jobs: {queue: [*queue, passed, failed]}
  - {fork: first, jobs: {stock: *stock}}
  - {fork: second, jobs: {stock: *stock, queue: running}}
pr:
  jobs: {refund: *refund, search: *search, queue: *queue, stock: *stock}
expect:
  jobs: {refund: flaky likely, search: flaky likely, queue: flaky likely, stock: unknown}
