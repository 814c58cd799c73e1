- pattern: rubocop.offense
  message: Useless assignment to variable - tax.
  file: lib/cart.rb
  file_line: 3
- pattern: rubocop.offense
  message: Prefer single-quoted strings when you don't need string interpolation or special symbols.
  file: lib/cart.rb
  file_line: 4
