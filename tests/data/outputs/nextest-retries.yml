findings:
- pattern: nextest.test-failed
  test: shop::tests::opens
  message: 'Error: "till is shut"'
- pattern: nextest.test-failed
  test: shop::tests::vat
  message: 'assertion `left == right` failed: the rate'
  file_line: 10
- pattern: nextest.test-failed
  test: web::tests::vat
  message: assertion `left == right` failed
  file_line: 1
not_run: []
retried_tests:
- shop::tests::syncs
