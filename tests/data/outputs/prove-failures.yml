- pattern: perl.test-failed
  test: "t/cart.t › adds tax"
  message: 'got: ''90'''
  file: t/cart.t
  file_line: 2
- pattern: perl.test-failed
  file: t/cart.t
  file_line: 3
