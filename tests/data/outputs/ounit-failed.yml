- pattern: ounit.failed
  test: cart:0:adds tax
  message: 'expected: 100 but got: 90'
