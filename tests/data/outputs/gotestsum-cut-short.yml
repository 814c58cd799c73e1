findings:
- pattern: gotestsum.test-failed
  test: prices.TestEarly
  message: got 1, want 2
  file_line: 5
- pattern: gotestsum.test-failed
  test: prices.TestLoad
  message: cannot load price list
- pattern: gotestsum.test-failed
  test: stock.TestShelf
  message: 'runtime error: index out of range [2] with length 0'
  file_line: 5
not_run:
- the rest of the tests of prices
- the rest of the tests of stock
- the tests of example.com/shop/tax
retried_tests: []
