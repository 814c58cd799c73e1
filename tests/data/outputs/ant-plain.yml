findings:
- pattern: ant.plain-test-failed
  test: 'shop.core.RoundTest.rounds[0: 1.5 (net)]'
  message: 'junit.framework.AssertionFailedError: not rounded'
  file_line: 6
- pattern: ant.plain-test-failed
  test: 'shop.core.RoundTest.rounds[1: 2.5 (net)]'
  message: 'junit.framework.AssertionFailedError: not rounded'
  file_line: 6
- pattern: ant.plain-class-failed
  test: shop.core.StoreTest
  message: 'java.lang.IllegalStateException: store is shut'
  file_line: 4
- pattern: ant.plain-test-failed
  test: shop.core.VatTest.bare
  message: junit.framework.AssertionFailedError
  file_line: 8
- pattern: ant.plain-test-failed
  test: shop.core.VatTest.rate
  message: 'junit.framework.AssertionFailedError: expected:<20> but was:<19>'
  file_line: 6
- pattern: ant.plain-test-failed
  test: shop.core.VatTest.loads
  message: 'java.lang.IllegalStateException: no rates'
  file_line: 7
not_run: ['any later tests of the job, since no closing count shows that they all ran']
retried_tests: []
