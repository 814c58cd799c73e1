findings:
- pattern: eunit.failed
  test: 'cart_tests: total_test'
  message: error:{assertEqual,[{module,cart_tests},
  file_line: 3
- pattern: eunit.failed
  test: 'cart_tests: -slow_test_/0-fun-0-'
  file_line: 219
not_run:
- the tests that EUnit cancelled
retried_tests: []
