- pattern: elixir.compile-error
  message: undefined function rate/1 (expected Tax to define such a function or for it to be imported, but none are available)
  file: lib/tax.ex
  file_line: 2
