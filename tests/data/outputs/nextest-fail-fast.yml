findings:
- pattern: nextest.test-failed
  test: shop::tests::opens
  message: 'Error: "till is shut"'
not_run:
- all but 2 of the 6 tests
retried_tests: []
