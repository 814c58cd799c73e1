- pattern: gtest.test-failed
  test: Cart.Total
  message: 'Expected equality of these values:'
  file: cart_test.cc
  file_line: 2
- pattern: gtest.test-failed
  test: Cart.Coupon
  message: C++ exception with description "no such coupon" thrown in the test body.
- pattern: ctest.test-failed
  test: ledger
