about: >
  "This job" is the name less its shard index, however that is spelt, and also where the base had no shards yet. A version
  after the index is no part of it.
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
  - jobs: {"node (shard 1, 18)": *refund, "node (shard 1, 20)": passed, api: *search, e2e_shard_1: *queue, e2e_shard_2: passed}
pr:
  jobs: {"node (shard 1, 20)": *refund, api (shard 1/2): *search, e2e_shard_2: *queue}
expect:
  jobs: {"node (shard 1, 20)": new likely, api (shard 1/2): upstream confirmed, e2e_shard_2: upstream confirmed}
