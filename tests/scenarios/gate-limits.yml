about: >
  A gate that a re-run only copied is still one, and so is one that speaks of other jobs. A line that may be the job's own
  failure makes the excuse a suspicion. A job is no gate if it started in the second that another failed, or after that one passed.
texts:
  - &refund |
    --- FAIL: TestRefund (0.00s)
        refund_test.go:31: got 12, want 15
    FAIL	example.com/shop/refund	0.004s
  - &search |
    --- FAIL: TestSearch (0.00s)
        search_test.go:31: got 12, want 15
    FAIL	example.com/shop/search	0.004s
  - &gate {needs: test, checkout: false}
main:
  - jobs: {test: *refund}
    runs:
      - {workflow: Arm, jobs: {notify: passed}}
      - {workflow: Docs, jobs: {deploy: passed}}
pr:
  jobs:
    test: [*refund, *refund]
    copied: *gate
    wordy: {<<: *gate, log: "Error: one or more required jobs failed\n"}
    naming: {<<: *gate, log: "test: failure\n"}
    upload: {<<: *gate, log: "Upload failed: the bucket's policy forbids this key\n"}
  runs:
    - {workflow: Arm, jobs: {arm: runner-never-came, notify: {checkout: false}}}
    - {workflow: Docs, jobs: {site: [*search, passed], deploy: [{needs: site, checkout: false}, failed]}}
expect:
  jobs:
    copied: upstream confirmed
    wordy: upstream confirmed
    naming: upstream confirmed
    upload: upstream suspected
    notify: new suspected
    deploy: new suspected
