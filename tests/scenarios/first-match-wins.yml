about: >
  Row 7 comes before row 8 (`refund`), 10 before 11 (`queue`) and 11 before 12 (`fetch`). A re-run that passed on the tested base
  excuses neither a changed test (`search`) nor one that failed twice (`stock`). For row 8 only the last attempt counts (`cart`).
  Only a fork is denied secrets (`publish`).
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
  - &cart |
    --- FAIL: TestCart (0.00s)
        cart_test.go:31: got 12, want 15
    FAIL	example.com/shop/cart	0.004s
  - &tax |
    --- FAIL: TestTax (0.00s)
        tax_test.go:31: got 12, want 15
    FAIL	example.com/shop/tax	0.004s
files:
  .github/triagebot/known.yml: |
    patterns:
      - {id: queue, match: TestQueue, verdict: upstream}
      - {id: mirror, match: downloads.example.com, verdict: upstream}
main:
  - id: tested
    jobs: {refund: passed, queue: passed, fetch: passed, search: [*search, passed], stock: [*stock, passed], cart: passed}
  - jobs: {refund: *refund, cart: [*cart, *tax]}
others:
  - jobs: {queue: [*queue, passed]}
pr:
  tested: tested
  diff: {refund_test.go: null, search_test.go: null}
  jobs:
    refund: *refund
    queue: *queue
    fetch: *network
    search: *search
    stock: [*stock, *stock]
    cart: *cart
    publish: "##[error]Input required and not supplied: token\n"
expect:
  jobs:
    refund: new likely
    queue: flaky likely
    fetch: upstream likely
    search: new likely
    stock: new confirmed
    cart: new likely
    publish: new
