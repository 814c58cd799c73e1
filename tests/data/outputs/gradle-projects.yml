findings:
- pattern: gradle.test-failed
  test: ':core > RoundTest > rounds[0: 1.5 (net)]'
  message: java.lang.AssertionError
  file_line: 6
- pattern: gradle.test-failed
  test: ':core > RoundTest > rounds[1: 2.5 (net)]'
  message: java.lang.AssertionError
  file_line: 6
- pattern: gradle.test-failed
  test: :core > StoreTest > classMethod
  message: java.lang.IllegalStateException
  file_line: 4
- pattern: gradle.test-failed
  test: :core > VatTest > bare
  message: java.lang.AssertionError
  file_line: 8
- pattern: gradle.test-failed
  test: :core > VatTest > rate
  message: java.lang.AssertionError
  file_line: 6
- pattern: gradle.test-failed
  test: :core > VatTest > loads
  message: java.lang.IllegalStateException
  file_line: 7
not_run:
- the Gradle tasks after :core:test
retried_tests: []
