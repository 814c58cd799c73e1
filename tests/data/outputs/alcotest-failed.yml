- pattern: alcotest.failed
  test: cart › adds tax
  message: 'Expected: `100'''
