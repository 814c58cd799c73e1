- pattern: rustfmt.diff
  file: src/lib.rs
  file_line: 1
