- pattern: java.uncaught-exception
  message: cannot pay
  file: Cart.java
  file_line: 3
