findings:
- pattern: rebar.eunit-failed
  test: cart_tests:total_test/0
  message: 'expected: 100'
not_run:
- the tests that the runner counts as not run
