- pattern: surefire.report
  message: 'java.lang.ArithmeticException: / by zero'
  file: CartTest.java
  file_line: 6
- pattern: surefire.report
  message: 'java.lang.AssertionError: expected:<100> but was:<90>'
  file: CartTest.java
  file_line: 5
