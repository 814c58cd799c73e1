findings:
- pattern: exunit.setup-failed
  message: '** (RuntimeError) till is closed'
- pattern: exunit.failed
  test: adds tax (CartTest)
  message: Assertion with == failed
not_run:
- the tests of TillTest
