- pattern: junit.failed
  test: "shop.CartTest.split"
  message: 'java.lang.ArithmeticException: / by zero'
  file: CartTest.java
  file_line: 6
- pattern: junit.failed
  test: "shop.CartTest.total"
  message: 'java.lang.AssertionError: expected:<100> but was:<90>'
  file: CartTest.java
  file_line: 5
