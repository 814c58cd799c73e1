- pattern: exunit.failed
  test: adds tax (CartTest)
  message: Assertion with == failed
  file: test/cart_test.exs
  file_line: 3
- pattern: exunit.failed
  test: pays (CartTest)
  message: '** (RuntimeError) no card'
  file: test/cart_test.exs
  file_line: 6
