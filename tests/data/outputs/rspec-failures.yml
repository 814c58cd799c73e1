- pattern: rspec.report
  test: Cart adds tax
  message: 'expected: 100'
  file: spec/cart_spec.rb
  file_line: 2
- pattern: rspec.report
  test: Cart splits the bill
  message: 'ZeroDivisionError:'
  file: spec/cart_spec.rb
  file_line: 3
