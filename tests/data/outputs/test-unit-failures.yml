- pattern: test-unit.failed
  test: test_split(CartTest)
  message: 'ZeroDivisionError: divided by 0'
  file: test/unit_test.rb
  file_line: 4
- pattern: test-unit.failed
  test: test_total(CartTest)
  message: <100> expected but was
  file: test/unit_test.rb
  file_line: 3
