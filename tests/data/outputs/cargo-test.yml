- pattern: cargo.test-report
  test: "shop::tests::opens"
  message: 'Error: "till is shut"'
- pattern: cargo.test-panicked
  test: "shop::tests::parses"
  message: 'called `Result::unwrap()` on an `Err` value: ParseIntError { kind: InvalidDigit }'
  file: src/lib.rs
  file_line: 5
- pattern: cargo.test-panicked
  test: "shop::tests::rounds"
  message: assertion `left == right` failed
  file: src/lib.rs
  file_line: 4
