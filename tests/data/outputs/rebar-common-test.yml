- pattern: common-test.failed
  test: cart_SUITE:total
  message: '{badmatch,90}'
  file_line: 4
