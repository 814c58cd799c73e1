findings:
- pattern: junit.launcher-failed
  test: shop.cart.StoreTest
  message: 'java.lang.IllegalStateException: store is shut'
  file_line: 6
- pattern: junit.launcher-failed
  test: shop.cart.CartTest.adds[[1] 1]
  message: 'org.opentest4j.AssertionFailedError: expected: <false> but was: <true>'
  file_line: 6
- pattern: junit.launcher-failed
  test: shop.cart.CartTest.adds[[2] 2]
  message: 'org.opentest4j.AssertionFailedError: expected: <false> but was: <true>'
  file_line: 6
- pattern: junit.launcher-failed
  test: shop.cart.CartTest.total
  message: 'org.opentest4j.AssertionFailedError: expected: <100> but was: <90>'
  file_line: 5
- pattern: junit.launcher-failed
  test: shop.cart.CartTest$Empty.free
  message: 'java.lang.IllegalStateException: no cart'
  file_line: 7
- pattern: junit.launcher-failed
  test: shop.cart.SyncTest.syncs[[2] 2]
  message: 'org.opentest4j.AssertionFailedError: expected: <false> but was: <true>'
  file_line: 4
not_run: []
retried_tests: []
