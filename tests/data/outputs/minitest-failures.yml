- pattern: minitest.failed
  test: CartTest#test_total
  message: 'Expected: 100'
  file: test/cart_test.rb
  file_line: 3
- pattern: minitest.failed
  test: CartTest#test_split
  message: 'ZeroDivisionError: divided by 0'
  file: test/cart_test.rb
  file_line: 4
