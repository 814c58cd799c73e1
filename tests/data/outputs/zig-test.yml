- pattern: zig.plain-test-failed
  test: cart.test.adds tax
  message: expected 100, found 90
