- pattern: gradle.test-failed
  test: shop.CartTest > split
  message: java.lang.ArithmeticException
  file: CartTest.java
  file_line: 6
- pattern: gradle.test-failed
  test: shop.CartTest > total
  message: java.lang.AssertionError
  file: CartTest.java
  file_line: 5
