findings:
- pattern: surefire.report
  test: shop.cart.SyncTest.syncs(int)[2]
  message: 'org.opentest4j.AssertionFailedError: expected: <false> but was: <true>'
  file_line: 4
- pattern: surefire.class-report
  test: shop.cart.StoreTest
  message: 'java.lang.IllegalStateException: store is shut'
  file_line: 6
- pattern: surefire.report
  test: shop.cart.CartTest.adds(int)[1]
  message: 'org.opentest4j.AssertionFailedError: expected: <false> but was: <true>'
  file_line: 6
- pattern: surefire.report
  test: shop.cart.CartTest.adds(int)[2]
  message: 'org.opentest4j.AssertionFailedError: expected: <false> but was: <true>'
  file_line: 6
- pattern: surefire.report
  test: shop.cart.CartTest.total
  message: 'org.opentest4j.AssertionFailedError: expected: <100> but was: <90>'
  file_line: 5
- pattern: surefire.report
  test: shop.cart.CartTest.free
  message: 'java.lang.IllegalStateException: no cart'
  file_line: 7
not_run: []
retried_tests:
- shop.cart.SyncTest.syncs(int)[1]
