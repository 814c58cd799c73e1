- pattern: testthat.failed
  test: test-cart.R › adds tax
  message: total() (`actual`) not equal to 100 (`expected`).
  file_line: 2
- pattern: testthat.failed
  test: test-cart.R › rates
  message: 'Error in `rate()`: could not find function "rate"'
  file_line: 8
