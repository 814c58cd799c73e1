- pattern: surefire.failed
  test: CartTest.total
  message: expected:<100> but was:<90>
  file: CartTest.java
  file_line: 5
- pattern: surefire.failed
  test: CartTest.split
  message: Arithmetic / by zero
  file: CartTest.java
  file_line: 6
