- pattern: rustc.error
  message: mismatched types
  file: src/lib.rs
  file_line: 1
- pattern: rustc.error
  message: cannot find function `apply_coupon` in this scope
  file: src/lib.rs
  file_line: 1
