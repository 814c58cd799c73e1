findings:
- pattern: go.example-failed
  test: example.com/shop/docs.Example
- pattern: go.test-failed
  test: example.com/shop/prices.TestEarly
  message: got 1, want 2
  file_line: 5
- pattern: go.package-exited
  message: cannot load price list
not_run:
- the rest of the tests of example.com/shop/prices
retried_tests: []
