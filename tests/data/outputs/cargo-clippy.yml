- pattern: clippy.lint
  message: unneeded `return` statement
  file: src/lib.rs
  file_line: 4
