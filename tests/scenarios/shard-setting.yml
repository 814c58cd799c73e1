about: >
  The setting `shards` marks an index that a name alone does not show. Jobs that differ in anything else stay apart,
  and a version is no index, even where the setting puts it.
files:
  .github/triagebot.yml: |
    shards: ['e2e (*, {shard})', 'unit-{shard}', 'py ({shard})']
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
  - jobs:
      e2e (chrome, a-m): *refund
      e2e (chrome, n-z): passed
      e2e (firefox, a-m): passed
      e2e (firefox, n-z): passed
      unit-red: *search
      unit-blue: passed
      py (3.11): *queue
      py (3.12): passed
pr:
  jobs:
    e2e (chrome, n-z): *refund
    e2e (firefox, n-z): *refund
    unit-blue: *search
    py (3.12): *queue
expect:
  jobs:
    e2e (chrome, n-z): upstream confirmed
    e2e (firefox, n-z): new
    unit-blue: upstream confirmed
    py (3.12): new
