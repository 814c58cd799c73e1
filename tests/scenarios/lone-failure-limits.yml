about: >
  The limits of row 10's suspicion. `refund` struck three base commits, but two of them in a row. One of `search`'s was reverted
  by name, after it had passed again. One of `queue`'s passed again with a revert that does not name it.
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
main:
  - {jobs: {refund: passed, search: passed, queue: passed}}
  - {jobs: {refund: *refund, search: passed, queue: passed}}
  - {message: Rank by price, jobs: {refund: passed, search: *search, queue: passed}}
  - {jobs: {refund: passed, search: passed, queue: passed}}
  - {jobs: {refund: *refund, search: *search, queue: *queue}}
  - {jobs: {refund: *refund, search: passed, queue: passed}}
  - {jobs: {refund: passed, search: passed, queue: *queue}}
  - {message: Revert the last change, jobs: {refund: passed, search: passed, queue: passed}}
  - {message: Revert "Rank by price", jobs: {refund: passed, search: passed, queue: passed}}
pr:
  jobs: {refund: *refund, search: *search, queue: *queue}
expect:
  jobs: {refund: new likely, search: new likely, queue: new likely}
