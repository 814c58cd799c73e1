findings:
- pattern: surefire.report
  test: 'shop.core.RoundTest.rounds[0: 1.5 (net)]'
  message: 'java.lang.AssertionError: not rounded'
  file_line: 6
- pattern: surefire.report
  test: 'shop.core.RoundTest.rounds[1: 2.5 (net)]'
  message: 'java.lang.AssertionError: not rounded'
  file_line: 6
- pattern: surefire.report
  test: shop.core.VatTest.bare
  message: java.lang.AssertionError
  file_line: 8
- pattern: surefire.report
  test: shop.core.VatTest.rate
  message: 'java.lang.AssertionError: expected:<20> but was:<19>'
  file_line: 6
- pattern: surefire.report
  test: shop.core.VatTest.loads
  message: no rates
  file_line: 7
- pattern: surefire.class-report
  test: shop.core.StoreTest
  message: 'java.lang.IllegalStateException: store is shut'
  file_line: 4
not_run:
- the module cart
- the module web
retried_tests: []
