- pattern: javac.missing-symbol
  file: src/main/java/shop/Tax.java
  file_line: 1
- pattern: javac.error
  message: 'incompatible types: int cannot be converted to String'
  file: src/main/java/shop/Tax.java
  file_line: 2
