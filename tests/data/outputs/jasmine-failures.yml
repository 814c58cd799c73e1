- pattern: jasmine.failed
  test: cart total adds tax
  message: 'AssertionError: Expected values to be strictly equal:'
  file: m/cart.js
  file_line: 3
- pattern: jasmine.failed
  test: cart loads
  message: 'TypeError: Cannot read properties of null (reading ''sku'')'
  file: m/cart.js
  file_line: 5
