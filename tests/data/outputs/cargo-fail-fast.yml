findings:
- pattern: cargo.test-report
  test: shop::tests::opens
  message: 'Error: "till is shut"'
- pattern: cargo.test-panicked
  test: shop::tests::vat
  message: 'assertion `left == right` failed: the rate'
  file_line: 10
not_run:
- later test binaries and doc tests
retried_tests: []
