about: >
  A broken base must not excuse more than it shows. `fixtures` prints a compile error whenever it passes, so that line is no
  finding here either, and only an exit code is left.
texts:
  - &refund |
    --- FAIL: TestRefund (0.00s)
        refund_test.go:31: got 12, want 15
    FAIL	example.com/shop/refund	0.004s
  - &vat |
    src/price.c:18:12: error: 'vat_rate' undeclared (first use in this function)
main:
  - runs:
      - {workflow: Fixtures, jobs: {fixtures: {result: passed, log: *vat}}}
      - {jobs: {build: passed, test: passed, smoke: passed}}
  - jobs: {build: passed, test: *refund, smoke: skipped}
  - runs:
      - {workflow: Fixtures, jobs: {fixtures: *vat}}
      - {jobs: {build: *vat, test: passed, smoke: skipped}}
pr:
  runs:
    - {workflow: Fixtures, jobs: {fixtures: *vat}}
    - {jobs: {build: *vat, test: passed, smoke: skipped}}
run: post
expect:
  status: undecided
  jobs: {fixtures: unknown, build: upstream confirmed}
