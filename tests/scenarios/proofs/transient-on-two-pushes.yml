about: The same download has failed on two pushes with no pass between, so it may be this change's own.
main:
  - jobs: {test: passed}
pr:
  earlier:
    - jobs: {test: &lost "curl: (6) Could not resolve host: downloads.example.com\n"}
  jobs: {test: *lost}
expect:
  jobs: {test: unknown}
