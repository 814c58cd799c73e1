findings:
- pattern: cargo.test-report
  test: shop::tests::opens
  message: 'Error: "till is shut"'
- pattern: cargo.test-panicked
  test: shop::tests::vat
  message: 'assertion `left == right` failed: the rate'
  file_line: 10
- pattern: cargo.test-panicked
  test: checkout::pays
  message: assertion `left == right` failed
  file_line: 1
- pattern: cargo.test-panicked
  test: web::tests::vat
  message: assertion `left == right` failed
  file_line: 1
- pattern: cargo.test-panicked
  test: shop/src/lib.rs - rate (line 1)
  message: assertion `left == right` failed
  file_line: 5
not_run: []
retried_tests: []
