- pattern: phpunit.failed
  test: CartTest::testSplit
  message: 'DivisionByZeroError: Division by zero'
  file: tests/CartTest.php
  file_line: 4
- pattern: phpunit.failed
  test: CartTest::testTotal
  message: Failed asserting that two strings are identical.
  file: tests/CartTest.php
  file_line: 3
