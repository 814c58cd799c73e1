- pattern: ruby.exception
  message: undefined method `price' for nil:NilClass
  file: cart.rb
  file_line: 1
